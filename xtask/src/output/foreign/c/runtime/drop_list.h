// Drop lists

// A list's own rows start at `first`, and its weighted rows at `first_weighted`.
typedef struct prd_drop_span {
    uint32_t first, first_weighted, end, has_luck;
} prd_drop_span;

// `target` is an item or a list. A rolled count is the group's at `low`, and any other is from `low` to `high`.
typedef struct prd_drop_row {
    uint32_t flags, target, low, high;
} prd_drop_row;

// A row's flags. One with none of the first three gives nothing.
enum { PRD_row_item = 1, PRD_row_table = 2, PRD_row_distinct = 4, PRD_row_lucky = 8, PRD_row_rolled = 16 };

// The lists that share an enum. Each row has a threshold.
typedef struct prd_drop_group {
    const prd_drop_span *lists;
    const prd_drop_row *rows;
    const uint64_t *thresholds;
    const prd_dice *counts;
} prd_drop_group;

/// Everything that one kill, chest or offer gives. Its items are the values of one enum.
typedef struct prd_drop_list {
    /// A hash of which bits give what, with nested tables included.
    uint64_t digest;
    const prd_drop_group *group;
    uint32_t index;
} prd_drop_list;

// One roll. Replays depend on the order of its draws.
typedef struct prd_drop_roller {
    const prd_drop_group *group;
    uint32_t lucky_scale;
    uint64_t draws;
    bool (*allows)(void *user, int item);
    void (*give)(void *user, int item, uint32_t count);
    void *user;
} prd_drop_roller;

// What a pick is among: a list's weighted rows, or only its allowed items that are not taken.
typedef struct prd_drop_choice {
    const prd_drop_roller *roller;
    const prd_drop_span *list;
    bool is_of_items;
    const uint32_t *taken;
    uint32_t taken_count;
} prd_drop_choice;

static inline uint32_t prd_drop_scale(const prd_drop_roller *roller, uint32_t row) {
    return (roller->group->rows[row].flags & PRD_row_lucky) ? roller->lucky_scale : 100;
}

static inline bool prd_drop_is_allowed(const prd_drop_roller *roller, uint32_t row) {
    const prd_drop_row *at = &roller->group->rows[row];
    return !roller->allows || !(at->flags & PRD_row_item) || roller->allows(roller->user, PRD_cast(int, at->target));
}

static inline bool prd_drop_on_its_own(prd_drop_roller *roller, uint32_t row) {
    const uint64_t threshold = roller->group->thresholds[row];
    if (threshold == PRD_THRESHOLD_ONE && !(roller->group->rows[row].flags & PRD_row_lucky)) return true;
    prd_wide_sum drawn = {0, 0}, limit = {0, 0};
    prd_wide_add(&drawn, prd_next_draw(&roller->draws) >> 1, 100);
    prd_wide_add(&limit, threshold, prd_drop_scale(roller, row));
    return prd_wide_is_less(drawn, limit);
}

static inline uint32_t prd_drop_choice_scale(const void *context, uint32_t place) {
    const prd_drop_choice *choice = PRD_cast(const prd_drop_choice *, context);
    const prd_drop_roller *roller = choice->roller;
    const uint32_t row = choice->list->first_weighted + place;
    for (uint32_t pick = 0; pick < choice->taken_count; pick++) {
        if (choice->taken[pick] == row) return 0;
    }
    if (choice->is_of_items && !((roller->group->rows[row].flags & PRD_row_item) && prd_drop_is_allowed(roller, row))) return 0;
    return prd_drop_scale(roller, row);
}

// Each pick gives a row, or the list's end if there is none.
static inline uint32_t prd_drop_pick_scaled(prd_drop_roller *roller, const prd_drop_span *list, bool is_of_items,
                                            const uint32_t *taken, uint32_t taken_count) {
    const prd_drop_choice choice = {roller, list, is_of_items, taken, taken_count};
    const uint32_t first = list->first_weighted;
    const uint64_t bits = prd_next_draw(&roller->draws);
    return first + prd_scaled_pick(roller->group->thresholds + first, list->end - first, prd_drop_choice_scale, &choice, bits);
}

static inline uint32_t prd_drop_pick_plain(prd_drop_roller *roller, const prd_drop_span *list) {
    const uint32_t first = list->first_weighted;
    const prd_dice places = {0, 0, 0, 0, 1, list->end - first, roller->group->thresholds + first};
    return first + PRD_cast(uint32_t, prd_dice_roll(&places, prd_next_draw(&roller->draws)));
}

static inline uint32_t prd_drop_pick(prd_drop_roller *roller, const prd_drop_span *list) {
    if (list->first_weighted == list->end) return list->end;
    const bool is_scaled = list->has_luck && roller->lucky_scale != 100;
    const uint32_t row = is_scaled ? prd_drop_pick_scaled(roller, list, false, NULL, 0) : prd_drop_pick_plain(roller, list);
    return row == list->end || prd_drop_is_allowed(roller, row) ? row : prd_drop_pick_scaled(roller, list, true, NULL, 0);
}

static inline uint32_t prd_drop_count(prd_drop_roller *roller, const prd_drop_row *row) {
    if (row->flags & PRD_row_rolled) {
        return PRD_cast(uint32_t, prd_dice_roll(&roller->group->counts[row->low], prd_next_draw(&roller->draws)));
    }
    return row->low == row->high ? row->low : row->low + prd_below(row->high - row->low + 1, prd_next_draw(&roller->draws));
}

static inline void prd_drop_roll_table(prd_drop_roller *roller, uint32_t index);

static inline void prd_drop_give_item(prd_drop_roller *roller, const prd_drop_row *row, uint32_t count) {
    if (count > 0) roller->give(roller->user, PRD_cast(int, row->target), count);
}

static inline void prd_drop_give_distinct(prd_drop_roller *roller, const prd_drop_span *list, uint32_t count) {
    uint32_t taken[16] = {0};
    for (uint32_t picks = 0; picks < count && picks < 16; picks++) {
        taken[picks] = prd_drop_pick_scaled(roller, list, true, taken, picks);
        if (taken[picks] == list->end) return;
        const prd_drop_row *row = &roller->group->rows[taken[picks]];
        prd_drop_give_item(roller, row, prd_drop_count(roller, row));
    }
}

static inline void prd_drop_give(prd_drop_roller *roller, const prd_drop_row *row) {
    uint32_t count = prd_drop_count(roller, row);
    if (row->flags & PRD_row_item) {
        prd_drop_give_item(roller, row, count);
    } else if (row->flags & PRD_row_distinct) {
        prd_drop_give_distinct(roller, &roller->group->lists[row->target], count);
    } else if (row->flags & PRD_row_table) {
        for (; count > 0; count--) prd_drop_roll_table(roller, row->target);
    }
}

// The pick comes last, so a chain of picks is a loop and takes no stack.
static inline void prd_drop_roll_table(prd_drop_roller *roller, uint32_t index) {
    for (;;) {
        const prd_drop_span *list = &roller->group->lists[index];
        for (uint32_t own = list->first; own < list->first_weighted; own++) {
            if (prd_drop_on_its_own(roller, own) && prd_drop_is_allowed(roller, own)) prd_drop_give(roller, &roller->group->rows[own]);
        }
        const uint32_t picked = prd_drop_pick(roller, list);
        if (picked == list->end) return;
        const prd_drop_row *row = &roller->group->rows[picked];
        if ((row->flags & (PRD_row_table | PRD_row_rolled)) != PRD_row_table || row->low != 1 || row->high != 1) {
            prd_drop_give(roller, row);
            return;
        }
        index = row->target;
    }
}

/// Rolls with luck, and with only the items that `allows` accepts, or all if it is NULL. Both reach nested
/// tables. Luck is a bonus in percent to each lucky row: 100 doubles it, and -100 or less makes it 0.
static inline void prd_drop_list_roll_with(const prd_drop_list *list, int32_t luck, bool (*allows)(void *user, int item), uint64_t bits,
                                           void (*give)(void *user, int item, uint32_t count), void *user) {
    const uint32_t lucky_scale = luck < -100 ? 0 : PRD_cast(uint32_t, PRD_cast(int64_t, luck) + 100);
    prd_drop_roller roller = {list->group, lucky_scale, bits, allows, give, user};
    prd_drop_roll_table(&roller, list->index);
}

/// Rolls the whole list, and calls `give` for each row that gives an item. The count is never 0.
static inline void prd_drop_list_roll(const prd_drop_list *list, uint64_t bits, void (*give)(void *user, int item, uint32_t count), void *user) {
    prd_drop_list_roll_with(list, 0, NULL, bits, give, user);
}
