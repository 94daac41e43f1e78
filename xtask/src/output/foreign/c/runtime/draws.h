// The next output of SplitMix64.
static inline uint64_t prd_next_draw(uint64_t *state) {
    uint64_t draw = prd_split_mix(*state);
    *state += UINT64_C(0x9e3779b97f4a7c15);
    return draw;
}

/// Puts `count` items, each of `size` bytes, in a random order. It moves them as bytes, as qsort does.
static inline void prd_shuffle(void *items, size_t count, size_t size, uint64_t bits) {
    unsigned char *bytes = PRD_cast(unsigned char *, items);
    for (; count > 1; count--) {
        unsigned char *last = bytes + (count - 1) * size;
        unsigned char *other = bytes + PRD_cast(size_t, prd_multiply_high(prd_next_draw(&bits), count)) * size;
        for (size_t place = 0; place < size; place++) {
            unsigned char held = last[place];
            last[place] = other[place];
            other[place] = held;
        }
    }
}
