// Arithmetic

// floor(a * b / 2^64)
static inline uint64_t prd_multiply_high(uint64_t a, uint64_t b) {
    uint64_t a_low = a & 0xffffffffu, a_high = a >> 32;
    uint64_t b_low = b & 0xffffffffu, b_high = b >> 32;
    uint64_t first = a_high * b_low + ((a_low * b_low) >> 32);
    uint64_t second = a_low * b_high + (first & 0xffffffffu);
    return a_high * b_high + (first >> 32) + (second >> 32);
}

// floor(a * b / divisor), which must fit 64 bits, by long division. The divisor is under 2^63.
static inline uint64_t prd_multiply_divide(uint64_t a, uint64_t b, uint64_t divisor) {
    uint64_t remainder = prd_multiply_high(a, b), low = a * b, quotient = 0;
    for (int bit = 63; bit >= 0; bit--) {
        remainder = (remainder << 1) | ((low >> bit) & 1);
        if (remainder >= divisor) {
            remainder -= divisor;
            quotient |= UINT64_C(1) << bit;
        }
    }
    return quotient;
}

// A threshold to the nearest ppm, which is a million only if it is certain.
static inline uint32_t prd_nearest_ppm(uint64_t threshold) {
    if (threshold >= PRD_THRESHOLD_ONE) return PRD_PPM_ONE;
    uint64_t halves = prd_multiply_high(threshold, 4 * PRD_PPM_ONE);
    uint32_t nearest = PRD_cast(uint32_t, (halves + 1) / 2);
    return nearest < PRD_PPM_ONE ? nearest : PRD_PPM_ONE - 1;
}
