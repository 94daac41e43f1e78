// One roll. Replays depend on the order of its draws.
typedef struct prd_drop_roller {
    prd_drop_player player;
    uint64_t draws;
    void (*give)(void *user, int item, uint32_t count);
} prd_drop_roller;

// What a pick is among: a list's weighted rows, or only its allowed items that are not taken.
typedef struct prd_drop_choice {
    const prd_drop_player *player;
    const prd_drop_span *list;
    uint32_t level, rest;
    bool is_of_items;
    const uint32_t *taken;
    uint32_t taken_count;
} prd_drop_choice;

static inline bool prd_drop_draws_under(prd_drop_roller *roller, uint64_t threshold, uint32_t row) {
    prd_wide_sum drawn = {0, 0}, limit = {0, 0};
    prd_wide_add(&drawn, prd_next_draw(&roller->draws) >> 1, 100);
    prd_wide_add(&limit, threshold, prd_drop_scale(&roller->player, row));
    return prd_wide_is_less(drawn, limit);
}

static inline bool prd_drop_passes_chance(prd_drop_roller *roller, uint32_t row) {
    const prd_drop_group *group = roller->player.group;
    if (group->thresholds[row] == PRD_THRESHOLD_ONE && !(group->rows[row].flags & PRD_row_lucky)) return true;
    return prd_drop_draws_under(roller, group->thresholds[row], row);
}

static inline bool prd_drop_on_its_own(prd_drop_roller *roller, uint32_t row, uint32_t level) {
    const prd_drop_player *player = &roller->player;
    if (!prd_drop_has_rule(player->group, row)) return prd_drop_passes_chance(roller, row) && prd_drop_is_allowed(player, row);
    if (prd_drop_is_skipped(player, row, level)) return false;
    const prd_drop_rule *rule = prd_drop_rule_of(player->group, row);
    if (!(rule->flags & PRD_rule_curve)) return prd_drop_passes_chance(roller, row);
    const uint64_t threshold = prd_drop_threshold(player, row);
    const bool drops = prd_drop_draws_under(roller, threshold, row) || threshold >= PRD_THRESHOLD_ONE;
    prd_drop_count_attempt(player, rule, drops);
    return drops;
}

// A spent row's share goes to the rest, which is the list's end if there is none.
static inline uint32_t prd_drop_heir(const prd_drop_choice *choice, uint32_t row) {
    return prd_drop_is_spent(choice->player, row, choice->level) ? choice->rest : row;
}

static inline uint32_t prd_drop_choice_scale(const void *context, uint32_t place) {
    const prd_drop_choice *choice = PRD_cast(const prd_drop_choice *, context);
    const prd_drop_player *player = choice->player;
    const uint32_t row = prd_drop_heir(choice, choice->list->first_weighted + place);
    if (row == choice->list->end) return 0;
    for (uint32_t pick = 0; pick < choice->taken_count; pick++) {
        if (choice->taken[pick] == row) return 0;
    }
    if (choice->is_of_items && !((player->group->rows[row].flags & PRD_row_item) && prd_drop_is_allowed(player, row))) return 0;
    return prd_drop_scale(player, row);
}

// Each pick gives a row, or the list's end if there is none.
static inline uint32_t prd_drop_pick_scaled(prd_drop_roller *roller, const prd_drop_choice *choice) {
    const uint32_t first = choice->list->first_weighted, end = choice->list->end;
    const uint64_t bits = prd_next_draw(&roller->draws);
    if (first == end) return end;
    const uint32_t row = first + prd_scaled_pick(roller->player.group->thresholds + first, end - first, prd_drop_choice_scale, choice, bits);
    return row == end ? end : prd_drop_heir(choice, row);
}

// In a pick with a curve, the rows take their chances in order.
static inline uint32_t prd_drop_pick_in_order(prd_drop_roller *roller, const prd_drop_span *list, uint32_t level) {
    const prd_drop_player *player = &roller->player;
    uint32_t picked = list->end, rest = list->end;
    uint64_t left = prd_next_draw(&roller->draws) >> 1;
    for (uint32_t row = list->first_weighted; row < list->end; row++) {
        const prd_drop_rule *rule = prd_drop_rule_of(player->group, row);
        if (prd_drop_is_skipped(player, row, level)) continue;
        if (rule->flags & PRD_rule_rest) {
            rest = row;
            continue;
        }
        if (picked == list->end) {
            const uint64_t threshold = prd_drop_threshold(player, row);
            if (left < threshold) picked = row;
            else left -= threshold;
        }
        prd_drop_count_attempt(player, rule, picked == row);
    }
    return picked == list->end ? rest : picked;
}

static inline uint32_t prd_drop_pick(prd_drop_roller *roller, const prd_drop_span *list, uint32_t level) {
    const prd_drop_player *player = &roller->player;
    const uint32_t first = list->first_weighted, end = list->end;
    if (first == end) return end;
    if (list->flags & PRD_span_curves) return prd_drop_pick_in_order(roller, list, level);
    prd_drop_choice choice = {player, list, level, end, false, NULL, 0};
    bool is_scaled = list->has_luck && player->lucky_scale != 100;
    for (uint32_t each = first; each < end && (list->flags & PRD_span_spends); each++) {
        if (prd_drop_is_spent(player, each, level)) is_scaled = true;
        else if (prd_drop_rule_of(player->group, each)->flags & PRD_rule_rest) choice.rest = each;
    }
    const uint32_t row = is_scaled ? prd_drop_pick_scaled(roller, &choice) : prd_drop_find_row(player->group, first, end, prd_next_draw(&roller->draws));
    if (row == end || !player->allows || !prd_drop_is_refused(player, row, level)) return row;
    choice.is_of_items = true;
    return prd_drop_pick_scaled(roller, &choice);
}

static inline uint32_t prd_drop_count(prd_drop_roller *roller, const prd_drop_row *row) {
    if (row->flags & PRD_row_rolled) {
        return PRD_cast(uint32_t, prd_dice_roll(&roller->player.group->counts[row->low], prd_next_draw(&roller->draws)));
    }
    return row->low == row->high ? row->low : row->low + prd_below(row->high - row->low + 1, prd_next_draw(&roller->draws));
}

static inline void prd_drop_roll_table(prd_drop_roller *roller, uint32_t index, uint32_t level);

static inline void prd_drop_give_item(prd_drop_roller *roller, const prd_drop_row *row, uint32_t count) {
    if (count > 0) roller->give(roller->player.user, PRD_cast(int, row->target), count);
}

static inline void prd_drop_give_distinct(prd_drop_roller *roller, const prd_drop_span *list, uint32_t count) {
    uint32_t taken[16] = {0};
    for (uint32_t picks = 0; picks < count && picks < 16; picks++) {
        const prd_drop_choice choice = {&roller->player, list, 0, list->end, true, taken, picks};
        taken[picks] = prd_drop_pick_scaled(roller, &choice);
        if (taken[picks] == list->end) return;
        const prd_drop_row *row = &roller->player.group->rows[taken[picks]];
        prd_drop_give_item(roller, row, prd_drop_count(roller, row));
    }
}

static inline void prd_drop_give(prd_drop_roller *roller, uint32_t row, uint32_t level) {
    const prd_drop_player *player = &roller->player;
    const prd_drop_row *at = &player->group->rows[row];
    if (prd_drop_has_rule(player->group, row)) prd_drop_count_gift(player, prd_drop_rule_of(player->group, row));
    uint32_t count = prd_drop_count(roller, at);
    if (at->flags & PRD_row_item) {
        prd_drop_give_item(roller, at, count);
    } else if (at->flags & PRD_row_distinct) {
        prd_drop_give_distinct(roller, prd_drop_table_of(player, row, level), count);
    } else if (at->flags & PRD_row_table) {
        for (; count > 0 && prd_drop_make_ready(player, row, level); count--) prd_drop_roll_table(roller, at->target, level);
    }
}

// The pick comes last, so a chain of picks is a loop and takes no stack.
static inline void prd_drop_roll_table(prd_drop_roller *roller, uint32_t index, uint32_t level) {
    const prd_drop_group *group = roller->player.group;
    for (;;) {
        const prd_drop_span *list = prd_drop_resolve(&roller->player, index, &level);
        for (uint32_t own = list->first; own < list->first_weighted; own++) {
            if (prd_drop_on_its_own(roller, own, level)) prd_drop_give(roller, own, level);
        }
        const uint32_t picked = prd_drop_pick(roller, list, level);
        if (picked == list->end) return;
        const prd_drop_row *row = &group->rows[picked];
        const bool is_single = (row->flags & (PRD_row_table | PRD_row_rolled)) == PRD_row_table && row->low == 1 && row->high == 1;
        if (!is_single || prd_drop_has_rule(group, picked)) {
            prd_drop_give(roller, picked, level);
            return;
        }
        index = row->target;
    }
}
