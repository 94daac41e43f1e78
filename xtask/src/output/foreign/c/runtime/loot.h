/// A table of outcomes, which are the values of one enum.
typedef struct prd_loot {
    /// Rolls an index into `outcomes`. Its digest is the table's.
    prd_dice places;
    uint32_t outcome_count;
    const int *outcomes;
} prd_loot;

/// Rolls an outcome.
static inline int prd_loot_roll(const prd_loot *loot, uint64_t bits) {
    return loot->outcomes[prd_dice_roll(&loot->places, bits)];
}
