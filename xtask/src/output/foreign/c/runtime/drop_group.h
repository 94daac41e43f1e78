// Drop lists

// A list's own rows start at `first`, and its weighted rows at `first_weighted`. `level` is a fixed one, or a counter.
typedef struct prd_drop_span {
    uint32_t first, first_weighted, end, has_luck, flags, level;
} prd_drop_span;

// A list's flags. With bands, each of its own rows is a table, whose threshold is its last level.
enum { PRD_span_curves = 2, PRD_span_bands = 4, PRD_span_fixed = 8, PRD_span_counter = 16, PRD_span_spends = 32 };

// `target` is an item or a list. A rolled count is the group's at `low`, and any other is from `low` to `high`.
typedef struct prd_drop_row {
    uint32_t flags, target, low, high;
} prd_drop_row;

// A row's flags. One with none of the first three gives nothing. The bits from the shift up index the rules.
enum { PRD_row_item = 1, PRD_row_table = 2, PRD_row_distinct = 4, PRD_row_lucky = 8, PRD_row_rolled = 16, PRD_row_rule_shift = 8 };

// What a row does with the player's memory. `misses`, `once` and `level` are counters.
typedef struct prd_drop_rule {
    uint32_t flags, curve, misses, once, first_reset, end_reset, level, amount;
} prd_drop_rule;

enum {
    PRD_rule_curve = 1, PRD_rule_once = 2, PRD_rule_rest = 4, PRD_rule_no_repeats = 8, PRD_rule_refills = 16,
    PRD_rule_up = 32, PRD_rule_down = 64, PRD_rule_to = 128
};

// The lists that share an enum. Each row has a threshold. The first rule does nothing, and stands for none.
typedef struct prd_drop_group {
    const prd_drop_span *lists;
    const prd_drop_row *rows;
    const uint64_t *thresholds;
    const prd_dice *counts;
    const prd_drop_rule *rules;
    const uint32_t *resets;
    const prd_pity *curves;
    const char *const *counters;
} prd_drop_group;

static inline bool prd_drop_has_rule(const prd_drop_group *group, uint32_t row) {
    return group->rows[row].flags >> PRD_row_rule_shift != 0;
}

static inline const prd_drop_rule *prd_drop_rule_of(const prd_drop_group *group, uint32_t row) {
    return &group->rules[group->rows[row].flags >> PRD_row_rule_shift];
}

// The first row, from `first` and before `end`, whose threshold is at least `bits`.
static inline uint32_t prd_drop_find_row(const prd_drop_group *group, uint32_t first, uint32_t end, uint64_t bits) {
    const prd_dice places = {0, 0, 0, 0, 1, end - first, group->thresholds + first};
    return first + PRD_cast(uint32_t, prd_dice_roll(&places, bits));
}
