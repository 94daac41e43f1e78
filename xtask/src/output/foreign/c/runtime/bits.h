// Bits

/// 64 random bits for a key, such as (unit, source, tick, nth). Give each roll its own key.
/// This is Philox4x32-10. Whoever knows the seed can look ahead.
static inline uint64_t prd_seed_bits(uint64_t seed, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    uint32_t low_key = PRD_cast(uint32_t, seed), high_key = PRD_cast(uint32_t, seed >> 32);
    for (int turn = 0; turn < 10; turn++) {
        uint64_t first = a * UINT64_C(0xd2511f53), second = c * UINT64_C(0xcd9e8d57);
        a = PRD_cast(uint32_t, second >> 32) ^ b ^ low_key;
        b = PRD_cast(uint32_t, second);
        c = PRD_cast(uint32_t, first >> 32) ^ d ^ high_key;
        d = PRD_cast(uint32_t, first);
        low_key += 0x9e3779b9u;
        high_key += 0xbb67ae85u;
    }
    return a | (PRD_cast(uint64_t, b) << 32);
}

/// A number from 0 to n - 1, or 0 when n is 0.
static inline uint32_t prd_below(uint32_t n, uint64_t bits) {
    return PRD_cast(uint32_t, prd_multiply_high(bits, n));
}

/// A number from low to high, both included. It is low if high is less.
static inline int32_t prd_between(int32_t low, int32_t high, uint64_t bits) {
    if (high < low) return low;
    uint64_t count = PRD_cast(uint64_t, PRD_cast(int64_t, high) - low + 1);
    return PRD_cast(int32_t, low + PRD_cast(int64_t, prd_multiply_high(bits, count)));
}

// The first output of SplitMix64, which unties a count from a roll of the same bits.
static inline uint64_t prd_split_mix(uint64_t bits) {
    bits += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}
