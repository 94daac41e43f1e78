// Plays the campaign of src/main.rs. It is C and C++ alike: cc campaign.c && ./a.out
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "tables.h"

enum { MAX_COUNTERS = 16 };

// To save the memory, write each name with its value.
typedef struct player {
    const char *names[MAX_COUNTERS];
    uint32_t values[MAX_COUNTERS];
    const char *wish;
} player;

static uint32_t *find_counter(void *user, const char *name) {
    player *who = (player *)user;
    for (int place = 0; place < MAX_COUNTERS; place++) {
        if (!who->names[place]) who->names[place] = name;
        if (!strcmp(who->names[place], name)) return &who->values[place];
    }
    return NULL;
}

static void keep_wish(void *user, int prize, uint32_t count) {
    (void)count;
    ((player *)user)->wish = prd_prize_name(prize);
}

static void print_finish(void *user, int finish, uint32_t count) {
    (void)user;
    (void)count;
    printf("  polish: %s\n", prd_finish_name(finish));
}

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
    player hero = {{NULL}, {0}, NULL};
    printf("tables %" PRIu64 "\n", PRD_TABLES_DIGEST);
    for (uint32_t tick = 0; tick < 500; tick++) {
        uint64_t bits[13];
        for (uint32_t source = 0; source < 13; source++) bits[source] = prd_seed_bits(seed, 1, source, tick, 0);
        hero.wish = "none";
        prd_player_list_roll(&PRD_BANNER, find_counter, bits[5], keep_wish, &hero);
        int32_t buff = prd_between(-300000, 300000, bits[8]);
        printf("tick %" PRIu32 ": sword %s, spell %s, attack %" PRId32 ", stat %" PRId32 ", wish %s, drop %s, dodge %s\n",
               tick,
               word(prd_counter_roll(&sword, bits[0])),
               word(prd_counter_roll_at(&spell, PRD_CRIT_BY_LEVEL[tick / 7 % levels], bits[1])),
               prd_dice_roll(&PRD_ATTACK, bits[2]),
               prd_dice_roll(&PRD_STAT, bits[3]),
               hero.wish,
               prd_item_name(prd_loot_roll(&PRD_BOSS, bits[7])),
               word(prd_quota_roll(&dodge, prd_chance_from_signed_ppm(200000 + buff), bits[9])));
        if (tick % 10 == 0) {
            char dragon[] = "dragon", chest[] = "chest";
            int owned = PRD_PERK_HASTE;
            prd_drop_list_roll_with(&PRD_DRAGON, 150, NULL, bits[10], print_item, dragon);
            prd_drop_list_roll(&PRD_CHEST, bits[11], print_item, chest);
            prd_drop_list_roll_with(&PRD_OFFER, 0, is_new, bits[12], print_perk, &owned);
            prd_player_list_roll(&PRD_POLISH, find_counter, bits[6], print_finish, &hero);
        }
    }
    return 0;
}
