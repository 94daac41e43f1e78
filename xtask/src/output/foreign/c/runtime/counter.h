// A steady chance

/// Rolls one source of crits at a steady chance, with fewer streaks than plain chance.
typedef struct prd_counter {
    prd_chance chance;
    uint64_t misses;
} prd_counter;

// In the long run, each count of misses owns an interval as long as the chance of reaching it.
typedef struct prd_interval {
    uint64_t misses, start, weight;
} prd_interval;

// The interval of `misses`, of `point`, or past the last, whichever comes first.
static inline prd_interval prd_interval_find(uint64_t step, uint64_t misses, uint64_t point) {
    prd_interval at = {0, 0, UINT64_C(1) << 43};
    while (at.weight > 0 && at.misses < misses && at.start + at.weight <= point) {
        uint64_t threshold = step * ++at.misses;
        at.start += at.weight;
        at.weight = threshold < PRD_THRESHOLD_ONE ? prd_multiply_high((PRD_THRESHOLD_ONE - threshold) * 2, at.weight) : 0;
    }
    return at;
}

static inline uint64_t prd_interval_total(uint64_t step) {
    return prd_interval_find(step, UINT64_MAX, UINT64_MAX).start;
}

/// The classic counter, whose first attempt is well below the stated chance.
static inline prd_counter prd_counter_new(prd_chance chance) {
    prd_counter counter;
    counter.chance = chance;
    counter.misses = 0;
    return counter;
}

/// Moves to a chance, if it differs, and keeps how deep the drought is. No guarantee holds across a
/// change, which takes time in proportion to 1/p.
static inline void prd_counter_set_chance(prd_counter *counter, prd_chance chance, uint64_t bits) {
    const prd_counter old = *counter;
    if (chance.ppm == old.chance.ppm) return;
    *counter = prd_counter_new(chance);
    if (chance.step == 0) return;
    uint64_t total = prd_interval_total(chance.step), mixed = prd_split_mix(bits), point;
    if (old.chance.step == 0) {
        point = prd_multiply_high(mixed, total);
    } else {
        uint64_t old_total = prd_interval_total(old.chance.step);
        prd_interval at = prd_interval_find(old.chance.step, old.misses, UINT64_MAX);
        point = at.weight == 0 ? old_total - 1 : at.start + prd_multiply_high(mixed, at.weight);
        point = prd_multiply_divide(point, total, old_total);
    }
    counter->misses = prd_interval_find(chance.step, UINT64_MAX, point).misses;
}

/// A counter that starts mid-stream, so that every attempt, the first too, has the stated chance.
static inline prd_counter prd_counter_warm(prd_chance chance, uint64_t bits) {
    prd_counter counter = prd_counter_new(prd_chance_from_ppm(0));
    prd_counter_set_chance(&counter, chance, bits);
    return counter;
}

/// Makes one attempt.
static inline bool prd_counter_roll(prd_counter *counter, uint64_t bits) {
    bool success = (bits >> 1) < counter->chance.step * (counter->misses + 1);
    counter->misses = success || counter->chance.step == 0 ? 0 : counter->misses + 1;
    return success;
}

/// prd_counter_set_chance, then prd_counter_roll, with the same bits.
static inline bool prd_counter_roll_at(prd_counter *counter, prd_chance chance, uint64_t bits) {
    prd_counter_set_chance(counter, chance, bits);
    return prd_counter_roll(counter, bits);
}

/// The next attempt's chance, for a tooltip. It is a million only when that attempt cannot miss.
static inline uint32_t prd_counter_next_ppm(const prd_counter *counter) {
    return prd_nearest_ppm(counter->chance.step * (counter->misses + 1));
}

/// Writes the saved form: the ppm, then the misses, each as 4 little-endian bytes.
static inline void prd_counter_to_bytes(const prd_counter *counter, uint8_t bytes[8]) {
    uint64_t saved = counter->chance.ppm | ((counter->misses < UINT32_MAX ? counter->misses : UINT32_MAX) << 32);
    for (int place = 0; place < 8; place++) bytes[place] = PRD_cast(uint8_t, saved >> (8 * place));
}

/// Restores the saved form. If no counter can be in that state, it returns false and changes nothing.
static inline bool prd_counter_from_bytes(prd_counter *counter, const uint8_t bytes[8]) {
    uint64_t saved = 0;
    for (int place = 0; place < 8; place++) saved |= PRD_cast(uint64_t, bytes[place]) << (8 * place);
    prd_chance chance = prd_chance_from_ppm(PRD_cast(uint32_t, saved));
    uint64_t misses = saved >> 32;
    if (chance.ppm != PRD_cast(uint32_t, saved) || (misses > 0 && misses >= prd_chance_guaranteed_by(chance))) return false;
    counter->chance = chance;
    counter->misses = misses;
    return true;
}
