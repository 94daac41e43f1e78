// Scaled picks

// A sum of products, in 128 bits.
typedef struct prd_wide_sum {
    uint64_t high, low;
} prd_wide_sum;

static inline void prd_wide_add(prd_wide_sum *sum, uint64_t a, uint64_t b) {
    uint64_t low = a * b;
    sum->low += low;
    sum->high += prd_multiply_high(a, b) + (sum->low < low ? 1u : 0u);
}

static inline bool prd_wide_is_less(prd_wide_sum a, prd_wide_sum b) {
    return a.high != b.high ? a.high < b.high : a.low < b.low;
}

// The first row's weight may be 2^64, so its last 1 is added apart.
static inline void prd_wide_add_row(prd_wide_sum *sum, const uint64_t *last_bits, uint32_t row, uint32_t scale) {
    prd_wide_add(sum, last_bits[row] - (row == 0 ? 0 : last_bits[row - 1]), scale);
    if (row == 0) prd_wide_add(sum, 1, scale);
}

// A row, by its weight times its scale, or `rows` if all of those are 0.
static inline uint32_t prd_scaled_pick(const uint64_t *last_bits, uint32_t rows,
                                       uint32_t (*scale)(const void *context, uint32_t row), const void *context, uint64_t bits) {
    prd_wide_sum total = {0, 0}, target = {0, 0}, sum = {0, 0};
    for (uint32_t row = 0; row < rows; row++) prd_wide_add_row(&total, last_bits, row, scale(context, row));
    target.low = prd_multiply_high(bits, total.low);
    prd_wide_add(&target, bits, total.high);
    for (uint32_t row = 0; row < rows; row++) {
        prd_wide_add_row(&sum, last_bits, row, scale(context, row));
        if (prd_wide_is_less(target, sum)) return row;
    }
    return rows;
}
