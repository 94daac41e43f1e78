typedef struct prd_loot_scales {
    const prd_loot *loot;
    uint32_t (*scale)(void *user, int outcome);
    void *user;
} prd_loot_scales;

static inline int prd_loot_row_outcome(const prd_loot *loot, uint32_t row) {
    return loot->outcomes[PRD_cast(uint32_t, loot->places.first) + row * loot->places.stride];
}

static inline uint32_t prd_loot_row_scale(const void *context, uint32_t row) {
    const prd_loot_scales *scales = PRD_cast(const prd_loot_scales *, context);
    return scales->scale(scales->user, prd_loot_row_outcome(scales->loot, row));
}

/// Rolls with each outcome's chance times its scale, or gives -1 if all of those are 0. Equal scales give
/// exactly prd_loot_roll. `scale` may be asked twice about an outcome, and must answer the same.
static inline int prd_loot_roll_scaled(const prd_loot *loot, uint32_t (*scale)(void *user, int outcome), uint64_t bits, void *user) {
    const prd_loot_scales scales = {loot, scale, user};
    uint32_t row = prd_scaled_pick(loot->places.last_bits, loot->places.rows, prd_loot_row_scale, &scales, bits);
    return row < loot->places.rows ? prd_loot_row_outcome(loot, row) : -1;
}
