/* Prints the best nanoseconds for a roll of the middling list, and the items given in all. */
#include <stdio.h>
#include <time.h>

#include "tables.h"

static void give(void *items, int item, uint32_t count) {
    (void)item;
    *(unsigned long *)items += count;
}

int main(void) {
    const uint64_t rolls = 200000;
    unsigned long items = 0;
    double best = 1e9;
    for (int turn = 0; turn < 10; turn++) {
        const clock_t start = clock();
        for (uint64_t bits = 0; bits < rolls; bits++) prd_drop_list_roll(&PRD_MIDDLING, bits, give, &items);
        const double each = 1e9 * (double)(clock() - start) / CLOCKS_PER_SEC / (double)rolls;
        if (each < best) best = each;
    }
    printf("%.0f %lu\n", best, items);
    return 0;
}
