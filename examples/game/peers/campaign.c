// Plays the campaign of src/main.rs. It is C and C++ alike: cc campaign.c && ./a.out
#include <inttypes.h>
#include <stdio.h>

#include "tables.h"

static const char *word(bool holds) {
    return holds ? "true" : "false";
}

static void print_item(void *source, int item, uint32_t count) {
    printf("  %s: %" PRIu32 " %s\n", (const char *)source, count, prd_item_name(item));
}

static bool is_new(void *owned, int perk) {
    return perk != *(const int *)owned;
}

static void print_perk(void *owned, int perk, uint32_t count) {
    (void)owned;
    (void)count;
    printf("  offer: %s\n", prd_perk_name(perk));
}

int main(void) {
    const uint64_t seed = UINT64_C(0x5eed00000000002a);
    const uint32_t levels = sizeof PRD_CRIT_BY_LEVEL / sizeof *PRD_CRIT_BY_LEVEL;
    prd_counter sword = prd_counter_new(PRD_SWORD_CRIT);
    prd_counter spell = prd_counter_warm(PRD_CRIT_BY_LEVEL[0], prd_seed_bits(seed, 1, 4, 0, 0));
    prd_quota dodge = {0};
    uint32_t misses = 0;
    bool is_guaranteed = false;
    printf("tables %" PRIu64 "\n", PRD_TABLES_DIGEST);
    for (uint32_t tick = 0; tick < 500; tick++) {
        uint64_t bits[13];
        for (uint32_t source = 0; source < 13; source++) bits[source] = prd_seed_bits(seed, 1, source, tick, 0);
        const char *wish = "none";
        if (prd_pity_roll(&PRD_FIVE_STAR, &misses, bits[5])) {
            int prize = is_guaranteed ? (int)PRD_BANNER_FEATURED : prd_loot_roll(&PRD_BANNER, bits[6]);
            is_guaranteed = prize != PRD_BANNER_FEATURED;
            wish = prd_banner_name(prize);
        }
        int32_t buff = prd_between(-300000, 300000, bits[8]);
        printf("tick %" PRIu32 ": sword %s, spell %s, attack %" PRId32 ", stat %" PRId32 ", wish %s, drop %s, dodge %s\n",
               tick,
               word(prd_counter_roll(&sword, bits[0])),
               word(prd_counter_roll_at(&spell, PRD_CRIT_BY_LEVEL[tick / 7 % levels], bits[1])),
               prd_dice_roll(&PRD_ATTACK, bits[2]),
               prd_dice_roll(&PRD_STAT, bits[3]),
               wish,
               prd_item_name(prd_loot_roll(&PRD_BOSS, bits[7])),
               word(prd_quota_roll(&dodge, prd_chance_from_signed_ppm(200000 + buff), bits[9])));
        if (tick % 10 == 0) {
            char dragon[] = "dragon", chest[] = "chest";
            int owned = PRD_PERK_HASTE;
            prd_drop_list_roll_with(&PRD_DRAGON, 150, NULL, bits[10], print_item, dragon);
            prd_drop_list_roll(&PRD_CHEST, bits[11], print_item, chest);
            prd_drop_list_roll_with(&PRD_OFFER, 0, is_new, bits[12], print_perk, &owned);
        }
    }
    return 0;
}
