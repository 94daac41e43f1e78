// What a player's luck, filter and memory make of the rows. None of this takes a draw.
typedef struct prd_drop_player {
    const prd_drop_group *group;
    uint32_t lucky_scale;
    uint32_t *(*counter)(void *user, const char *name);
    bool (*allows)(void *user, int item);
    void *user;
} prd_drop_player;

static inline uint32_t *prd_drop_find_counter(const prd_drop_player *player, uint32_t counter) {
    return player->counter ? player->counter(player->user, player->group->counters[counter]) : NULL;
}

static inline uint32_t prd_drop_get(const prd_drop_player *player, uint32_t counter) {
    const uint32_t *held = prd_drop_find_counter(player, counter);
    return held ? *held : 0;
}

static inline void prd_drop_set(const prd_drop_player *player, uint32_t counter, uint32_t value) {
    uint32_t *held = prd_drop_find_counter(player, counter);
    if (held) *held = value;
}

// The list with rows that this one stands for. The level becomes the one that it passes on.
static inline const prd_drop_span *prd_drop_resolve(const prd_drop_player *player, uint32_t index, uint32_t *level) {
    const prd_drop_group *group = player->group;
    const prd_drop_span *list = &group->lists[index];
    while (list->flags & PRD_span_bands) {
        if (list->flags & PRD_span_fixed) *level = list->level;
        if (list->flags & PRD_span_counter) *level = prd_drop_get(player, list->level);
        list = &group->lists[group->rows[prd_drop_find_row(group, list->first, list->end, *level)].target];
    }
    return list;
}

static inline const prd_drop_span *prd_drop_table_of(const prd_drop_player *player, uint32_t row, uint32_t level) {
    return prd_drop_resolve(player, player->group->rows[row].target, &level);
}

static inline uint32_t prd_drop_scale(const prd_drop_player *player, uint32_t row) {
    return (player->group->rows[row].flags & PRD_row_lucky) ? player->lucky_scale : 100;
}

static inline bool prd_drop_is_allowed(const prd_drop_player *player, uint32_t row) {
    const prd_drop_row *at = &player->group->rows[row];
    return !player->allows || !(at->flags & PRD_row_item) || player->allows(player->user, PRD_cast(int, at->target));
}

static inline bool prd_drop_is_marked(const prd_drop_player *player, uint32_t row) {
    const prd_drop_rule *rule = prd_drop_rule_of(player->group, row);
    return (rule->flags & PRD_rule_once) && prd_drop_get(player, rule->once) != 0;
}

// Whether the table of a `no_repeats` row can give anything.
static inline bool prd_drop_has_any_left(const prd_drop_player *player, const prd_drop_span *list, bool after_refill) {
    for (uint32_t row = list->first; row < list->end; row++) {
        if (prd_drop_scale(player, row) > 0 && (after_refill || !prd_drop_is_marked(player, row)) && prd_drop_is_allowed(player, row)) return true;
    }
    return false;
}

static inline bool prd_drop_is_spent(const prd_drop_player *player, uint32_t row, uint32_t level) {
    if (!prd_drop_has_rule(player->group, row)) return false;
    if (prd_drop_is_marked(player, row)) return true;
    const uint32_t flags = prd_drop_rule_of(player->group, row)->flags;
    return (flags & PRD_rule_no_repeats) && !prd_drop_has_any_left(player, prd_drop_table_of(player, row, level), (flags & PRD_rule_refills) != 0);
}

// A guarantee is not used up on a flat table that has nothing to give.
static inline bool prd_drop_is_refused(const prd_drop_player *player, uint32_t row, uint32_t level) {
    const prd_drop_group *group = player->group;
    if (!(group->rows[row].flags & (PRD_row_table | PRD_row_distinct))) return !prd_drop_is_allowed(player, row);
    if (!(prd_drop_rule_of(group, row)->flags & (PRD_rule_curve | PRD_rule_once))) return false;
    if (group->lists[group->rows[row].target].flags & PRD_span_counter) return false;
    const prd_drop_span *list = prd_drop_table_of(player, row, level);
    for (uint32_t inner = list->first; inner < list->end; inner++) {
        if (prd_drop_is_allowed(player, inner)) return false;
    }
    return list->first == list->first_weighted && list->first < list->end;
}

static inline bool prd_drop_is_skipped(const prd_drop_player *player, uint32_t row, uint32_t level) {
    return prd_drop_is_spent(player, row, level) || prd_drop_is_refused(player, row, level);
}

// Refills the row's table if that is due, and says whether to roll it.
static inline bool prd_drop_make_ready(const prd_drop_player *player, uint32_t row, uint32_t level) {
    const uint32_t flags = prd_drop_rule_of(player->group, row)->flags;
    if (!(flags & PRD_rule_no_repeats)) return true;
    const prd_drop_span *list = prd_drop_table_of(player, row, level);
    if (prd_drop_has_any_left(player, list, false)) return true;
    if (!(flags & PRD_rule_refills)) return false;
    for (uint32_t inner = list->first; inner < list->end; inner++) {
        if (prd_drop_is_allowed(player, inner)) prd_drop_set(player, prd_drop_rule_of(player->group, inner)->once, 0);
    }
    return true;
}

static inline uint64_t prd_drop_threshold(const prd_drop_player *player, uint32_t row) {
    const prd_drop_rule *rule = prd_drop_rule_of(player->group, row);
    if (!(rule->flags & PRD_rule_curve)) return player->group->thresholds[row];
    return prd_pity_threshold(&player->group->curves[rule->curve], prd_drop_get(player, rule->misses));
}

static inline void prd_drop_count_attempt(const prd_drop_player *player, const prd_drop_rule *rule, bool success) {
    if (rule->flags & PRD_rule_curve) prd_drop_set(player, rule->misses, prd_pity_misses_after(prd_drop_get(player, rule->misses), success));
}

static inline uint32_t prd_drop_moved(const prd_drop_rule *rule, uint32_t level) {
    if (rule->flags & PRD_rule_up) return rule->amount < UINT32_MAX - level ? level + rule->amount : UINT32_MAX;
    if (rule->flags & PRD_rule_down) return rule->amount < level ? level - rule->amount : 0;
    return rule->amount;
}

static inline void prd_drop_count_gift(const prd_drop_player *player, const prd_drop_rule *rule) {
    for (uint32_t reset = rule->first_reset; reset < rule->end_reset; reset++) prd_drop_set(player, player->group->resets[reset], 0);
    if (rule->flags & PRD_rule_once) prd_drop_set(player, rule->once, 1);
    if (rule->flags & (PRD_rule_up | PRD_rule_down | PRD_rule_to)) {
        prd_drop_set(player, rule->level, prd_drop_moved(rule, prd_drop_get(player, rule->level)));
    }
}
