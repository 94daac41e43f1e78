// Answers each line of docs/vectors.txt that it is given, less its result.
#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tables.h"

// In another source file, which includes the header too.
uint64_t digest_of_steps(uint32_t count);

static void put(uint64_t number) {
    printf(" %" PRIu64, number);
}

static void put_signed(int64_t number) {
    printf(" %" PRId64, number);
}

static bool load(my_event_counter *counter, uint64_t saved) {
    uint8_t bytes[8];
    for (int place = 0; place < 8; place++) bytes[place] = (uint8_t)(saved >> (8 * place));
    return my_event_counter_from_bytes(counter, bytes);
}

static void put_saved(const my_event_counter *counter) {
    uint8_t bytes[8];
    uint64_t saved = 0;
    my_event_counter_to_bytes(counter, bytes);
    for (int place = 0; place < 8; place++) saved |= (uint64_t)bytes[place] << (8 * place);
    put(saved);
}

static uint64_t key(const char *name) {
    uint64_t sum = 0;
    for (; *name; name++) sum += (unsigned char)*name;
    return sum;
}

// A counter, under its name as the vectors spell it, with the colon.
typedef struct entry {
    char name[64];
    uint32_t value;
} entry;

static entry memory[128];
static size_t memory_length;

static uint32_t *find_spelled(const char *name) {
    for (size_t place = 0; place < memory_length; place++) {
        if (!strcmp(memory[place].name, name)) return &memory[place].value;
    }
    strcpy(memory[memory_length].name, name);
    memory[memory_length].value = 0;
    return &memory[memory_length++].value;
}

static uint32_t *find(void *user, const char *name) {
    char spelled[64], *end = spelled;
    (void)user;
    for (; *name; name++) {
        const unsigned char byte = (unsigned char)*name;
        end += sprintf(end, isgraph(byte) && byte != '%' && byte != ':' ? "%c" : "%%%02x", byte);
    }
    strcpy(end, ":");
    return find_spelled(spelled);
}

static uint32_t *find_none(void *user, const char *name) {
    (void)user;
    (void)name;
    return NULL;
}

static int by_name(const void *one, const void *other) {
    return strcmp(((const entry *)one)->name, ((const entry *)other)->name);
}

// What the callbacks share.
typedef struct question {
    const uint64_t *in;
    uint64_t hash;
} question;

static uint32_t scale(void *user, int outcome) {
    return (uint32_t)((const question *)user)->in[1 + key(my_event_item_name(outcome)) % 3];
}

static bool allows(void *user, int item) {
    return (((const question *)user)->in[2] >> (key(my_event_prize_name(item)) % 16)) & 1;
}

static void put_item(void *user, int item, uint32_t count) {
    (void)user;
    printf(" ");
    for (const char *name = my_event_prize_name(item); *name; name++) {
        if (isalnum((unsigned char)*name)) putchar(*name);
        else printf("%%%02x", (unsigned)(unsigned char)*name);
    }
    printf("*%" PRIu32, count);
}

static void hash_item(void *user, int item, uint32_t count) {
    question *asked = (question *)user;
    asked->hash = (asked->hash + (key(my_event_prize_name(item)) << 32) + count) * UINT64_C(0x100000001b3);
}

// The config has a `player_list`, so ours has given way.
static void play(my_event_player_list_ list, const char *name, question *asked) {
    const uint64_t *in = asked->in;
    const int32_t luck = (int32_t)(int64_t)in[1];
    if (strstr(name, "_table")) {
        put(list.digest);
    } else if (strstr(name, "_run")) {
        for (uint64_t roll = 0; roll < in[3]; roll++) {
            my_event_player_list_roll_with(&list, find, luck, allows, ++asked->hash, hash_item, asked);
        }
        put(asked->hash);
    } else {
        // A game with no room for a counter must still get its roll.
        my_event_player_list_roll_with(&list, find_none, luck, allows, in[3], hash_item, asked);
        if (luck == 0 && in[2] == 65535) my_event_player_list_roll(&list, find, in[3], put_item, asked);
        else my_event_player_list_roll_with(&list, find, luck, allows, in[3], put_item, asked);
        printf(" end");
    }
    qsort(memory, memory_length, sizeof *memory, by_name);
    for (size_t place = 0; place < memory_length; place++) {
        if (memory[place].value > 0) printf(" %s%" PRIu32, memory[place].name, memory[place].value);
    }
}

static void answer(const char *name, const uint64_t in[5]) {
    const uint32_t first = (uint32_t)in[0], second = (uint32_t)in[1];
    const int32_t signed_first = (int32_t)(int64_t)in[0];
    my_event_counter counter = my_event_counter_new(my_event_chance_from_percent(0));
    my_event_quota quota = {0};
    question asked = {in, 0};
    const int32_t luck = (int32_t)(int64_t)in[1];
    if (!strcmp(name, "bits")) {
        put(my_event_seed_bits(in[0], second, (uint32_t)in[2], (uint32_t)in[3], (uint32_t)in[4]));
    } else if (!strcmp(name, "below")) {
        put(my_event_below(first, in[1]));
    } else if (!strcmp(name, "between")) {
        put_signed(my_event_between(signed_first, (int32_t)(int64_t)in[1], in[2]));
    } else if (!strcmp(name, "plain")) {
        put(my_event_chance_roll(my_event_chance_from_signed_ppm((int64_t)in[0]), in[1]));
    } else if (!strcmp(name, "percent")) {
        put(my_event_chance_from_percent(first).step);
    } else if (!strcmp(name, "step")) {
        put(my_event_chance_from_ppm(first).step);
        put(my_event_chance_guaranteed_by(my_event_chance_from_ppm(first)));
    } else if (!strcmp(name, "steps")) {
        put(digest_of_steps(first));
    } else if (!strcmp(name, "warm")) {
        counter = my_event_counter_warm(my_event_chance_from_ppm(first), in[1]);
        put_saved(&counter);
    } else if (!strcmp(name, "prd") && load(&counter, in[0])) {
        put(my_event_counter_next_ppm(&counter));
        put(my_event_counter_roll(&counter, in[1]));
        put_saved(&counter);
    } else if (!strcmp(name, "roll_at") && load(&counter, in[0])) {
        put(my_event_counter_roll_at(&counter, my_event_chance_from_ppm(second), in[2]));
        put_saved(&counter);
    } else if (!strcmp(name, "quota") && my_event_quota_from_owed(&quota, signed_first)) {
        put(my_event_quota_next_ppm(&quota, my_event_chance_from_ppm(second)));
        put(my_event_quota_roll(&quota, my_event_chance_from_ppm(second), in[2]));
        put_signed(quota.owed);
    } else if (!strcmp(name, "dice")) {
        put_signed(my_event_dice_roll(&MY_EVENT_ROLLS[first], in[1]));
    } else if (!strcmp(name, "dice_table")) {
        put(MY_EVENT_ROLLS[first].digest);
        put_signed(MY_EVENT_ROLLS[first].min_total);
        put_signed(MY_EVENT_ROLLS[first].max_total);
    } else if (!strcmp(name, "pity")) {
        uint32_t misses = second;
        put(my_event_pity_next_ppm(&MY_EVENT_CURVES[first], misses));
        put(my_event_pity_roll(&MY_EVENT_CURVES[first], &misses, in[2]));
        put(misses);
    } else if (!strcmp(name, "pity_table")) {
        put(MY_EVENT_CURVES[first].digest);
        put(MY_EVENT_CURVES[first].guaranteed_by);
    } else if (!strcmp(name, "loot")) {
        printf(" %s", my_event_item_name(my_event_loot_roll(&MY_EVENT_DROPS[first], in[1])));
    } else if (!strcmp(name, "loot_table")) {
        put(MY_EVENT_DROPS[first].places.digest);
        put(MY_EVENT_DROPS[first].outcome_count);
    } else if (!strcmp(name, "scaled")) {
        int outcome = my_event_loot_roll_scaled(&MY_EVENT_DROPS[first], scale, in[4], &asked);
        printf(" %s", outcome == -1 ? "invalid" : my_event_item_name(outcome));
    } else if (!strcmp(name, "shuffle") && first <= 64) {
        uint64_t order[64];
        for (uint32_t place = 0; place < 64; place++) order[place] = place;
        my_event_shuffle(order, first, sizeof *order, in[1]);
        for (uint32_t place = 0; place < first; place++) put(order[place]);
        printf(" end");
    } else if (!strcmp(name, "list")) {
        my_event_drop_list_roll(&MY_EVENT_NEVER, in[1], put_item, NULL);
        my_event_drop_list_roll(&MY_EVENT_LISTS[first], in[1], put_item, NULL);
        printf(" end");
    } else if (!strcmp(name, "list_with")) {
        my_event_drop_list_roll_with(&MY_EVENT_LISTS[first], luck, allows, in[3], put_item, &asked);
        printf(" end");
    } else if (!strcmp(name, "list_run")) {
        for (uint64_t roll = 0; roll < in[3]; roll++) {
            my_event_drop_list_roll_with(&MY_EVENT_LISTS[first], luck, allows, ++asked.hash, hash_item, &asked);
        }
        put(asked.hash);
    } else if (!strcmp(name, "list_table")) {
        put(MY_EVENT_LISTS[first].digest);
    } else if (!strncmp(name, "player", 6)) {
        play(MY_EVENT_PLAYERS[first], name, &asked);
    } else if (!strncmp(name, "crypt", 5)) {
        play(my_event_player_list_at(&MY_EVENT_CRYPT, first), name, &asked);
    } else if (!strncmp(name, "floor", 5)) {
        const my_event_drop_list list = my_event_drop_list_at(&MY_EVENT_FLOOR, first);
        if (strcmp(name, "floor")) {
            play(my_event_player_list_from(&list), name, &asked);
        } else {
            my_event_drop_list_roll_with(&list, luck, allows, in[3], put_item, &asked);
            printf(" end");
        }
    } else if (!strcmp(name, "digest")) {
        put(MY_EVENT_TABLES_DIGEST);
    } else {
        printf(" invalid");
    }
}

int main(void) {
    char line[4096];
    while (fgets(line, sizeof line, stdin)) {
        uint64_t in[5] = {0}, *next = in;
        line[strcspn(line, "\n")] = 0;
        printf("%s =", line);
        const char *name = strtok(line, " ");
        memory_length = 0;
        for (char *word; (word = strtok(NULL, " "));) {
            char *colon = strchr(word, ':');
            const uint64_t number = strtoull(colon ? colon + 1 : word, NULL, 10);
            if (colon) {
                colon[1] = 0;
                *find_spelled(word) = (uint32_t)number;
            } else {
                *next++ = number;
            }
        }
        answer(name, in);
        printf("\n");
    }
    return 0;
}
