// Where a roll starts.
typedef struct prd_drop_start {
    const prd_drop_group *group;
    uint32_t index, level;
} prd_drop_start;

/// Everything that one kill, chest or offer gives. Its items are the values of one enum.
typedef struct prd_drop_list {
    /// A hash of which bits give what, with nested tables included.
    uint64_t digest;
    prd_drop_start start;
} prd_drop_list;

/// A drop list that remembers the player. Keep the counters of each player, and save them. Any values are valid.
typedef struct prd_player_list {
    /// A hash of which bits and counters give what, with nested tables included.
    uint64_t digest;
    prd_drop_start start;
} prd_player_list;

/// A player list that rolls as this list does, and asks for no counter.
static inline prd_player_list prd_player_list_from(const prd_drop_list *list) {
    const prd_player_list same = {list->digest, list->start};
    return same;
}

/// Rolls with luck and a filter, as prd_drop_list_roll_with does. A row that the filter refuses keeps its guarantee.
static inline void prd_player_list_roll_with(const prd_player_list *list, uint32_t *(*counter)(void *user, const char *name), int32_t luck,
                                             bool (*allows)(void *user, int item), uint64_t bits,
                                             void (*give)(void *user, int item, uint32_t count), void *user) {
    const uint32_t lucky_scale = luck < -100 ? 0 : PRD_cast(uint32_t, PRD_cast(int64_t, luck) + 100);
    prd_drop_roller roller = {{list->start.group, lucky_scale, counter, allows, user}, bits, give};
    prd_drop_roll_table(&roller, list->start.index, list->start.level);
}

/// Rolls the whole list, and calls `give` for each row that gives an item. `counter` finds one of the player's counters by its
/// name, which is static UTF-8, and adds it as 0 if it is new. The pointer need last only until the next callback. If it is
/// NULL, the counter reads as 0 and is not kept.
static inline void prd_player_list_roll(const prd_player_list *list, uint32_t *(*counter)(void *user, const char *name), uint64_t bits,
                                        void (*give)(void *user, int item, uint32_t count), void *user) {
    prd_player_list_roll_with(list, counter, 0, NULL, bits, give, user);
}

/// Rolls with luck, and with only the items that `allows` accepts, or all if it is NULL. Both reach nested
/// tables. Luck is a bonus in percent to each lucky row: 100 doubles it, and -100 or less makes it 0.
static inline void prd_drop_list_roll_with(const prd_drop_list *list, int32_t luck, bool (*allows)(void *user, int item), uint64_t bits,
                                           void (*give)(void *user, int item, uint32_t count), void *user) {
    const prd_player_list same = prd_player_list_from(list);
    prd_player_list_roll_with(&same, NULL, luck, allows, bits, give, user);
}

/// Rolls the whole list, and calls `give` for each row that gives an item. The count is never 0.
static inline void prd_drop_list_roll(const prd_drop_list *list, uint64_t bits, void (*give)(void *user, int item, uint32_t count), void *user) {
    prd_drop_list_roll_with(list, 0, NULL, bits, give, user);
}
