// Tables

/// The exact odds of a roll.
typedef struct prd_dice {
    /// The table's lowest and highest totals, and a hash of which bits roll which.
    int32_t min_total, max_total;
    uint64_t digest;
    // Row n is the total first + n * stride, and holds the last bits that roll it or less.
    int32_t first;
    uint32_t stride, rows;
    const uint64_t *last_bits;
} prd_dice;

/// Rolls a total. Higher bits never roll lower.
static inline int32_t prd_dice_roll(const prd_dice *dice, uint64_t bits) {
    uint32_t low = 0, high = dice->rows - 1;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (dice->last_bits[middle] < bits) low = middle + 1;
        else high = middle;
    }
    return PRD_cast(int32_t, dice->first + PRD_cast(int64_t, low) * dice->stride);
}
