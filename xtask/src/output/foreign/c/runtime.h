// The rolls of prd-tables, in C99 that is also C++. Every function is `static inline`, so any number of
// source files may include this. Nothing allocates. Each roll takes 64 uniformly random bits.

#ifndef PRD_RUNTIME_H
#define PRD_RUNTIME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __GNUC__
#define PRD_MAYBE_UNUSED __attribute__((unused))
#else
#define PRD_MAYBE_UNUSED
#endif

// C++ builds may forbid C's casts. The mixed case keeps this apart from every name in a config.
#ifdef __cplusplus
#define PRD_cast(type, value) static_cast<type>(value)
#else
#define PRD_cast(type, value) ((type)(value))
#endif

// A chance of 1, as a threshold and in parts per million (ppm).
#define PRD_THRESHOLD_ONE (UINT64_C(1) << 63)
#define PRD_PPM_ONE UINT32_C(1000000)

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

// Chances

/// A stated chance, with its PRD constant in units of 2^-63. Make one with prd_chance_from_ppm.
typedef struct prd_chance {
    uint32_t ppm;
    uint64_t step;
} prd_chance;

static inline uint64_t prd_percent_step(uint32_t percent) {
    static const uint64_t steps[101] = {
        0x0000000000000000u, 0x00051cf8fb35459du, 0x001451ac0441635eu, 0x002d6c19fcdde7c8u,
        0x00503bf8d62a64b8u, 0x007c929f0acb3ed8u, 0x00b242f04b391e50u, 0x00f1214b47569300u,
        0x0139037881fe7e60u, 0x0189c09a1cb7de00u, 0x01e3311c8b15b080u, 0x02452ea81e86efc0u,
        0x02af94135c7d8ec0u, 0x03223d5611de4900u, 0x039d077d17a03840u, 0x041fd09ebd647280u,
        0x04aa77cfcf9ce580u, 0x053cdd192f990380u, 0x05d6e16df48b6280u, 0x067866a20e061380u,
        0x07214f615cb59d80u, 0x07d17f2750290900u, 0x0888da367c112500u, 0x0947459621c13d00u,
        0x0a0ca703cfe60100u, 0x0ad8e4f784785100u, 0x0babe64f476b2700u, 0x0c8593286f814c00u,
        0x0d65d581b856a200u, 0x0e4c92261d3f4000u, 0x0f39ba2652133600u, 0x102d328ad09e6000u,
        0x1126f0b968162200u, 0x1226ac32f0516400u, 0x132cfa1a2d3e6a00u, 0x1438ca47e2aaf800u,
        0x154a42e862380600u, 0x16636d14812d9a00u, 0x1781033a56cece00u, 0x18a3613f364b6e00u,
        0x19cc4e3f04f3c400u, 0x1aff6d767563a200u, 0x1c34e80e90d05800u, 0x1d6d51e02f864600u,
        0x1ea9407011ff7600u, 0x1fe94aae7b724000u, 0x21437f4774d6b400u, 0x229e33ab1e908c00u,
        0x23f80ee58ef7e400u, 0x255195ad270f0c00u, 0x26ab4fdaf29ff000u, 0x2805c9c2181a1c00u,
        0x296195ab8bddb800u, 0x2ac471609838cc00u, 0x2c769eb3f4b0dc00u, 0x2e21844ba7401400u,
        0x2fc591ae7312d400u, 0x316331410d6b1c00u, 0x32fac8cdb8b23c00u, 0x348cba02d1121400u,
        0x361962e9bf339000u, 0x37a11e57ab50fc00u, 0x3924445937afe800u, 0x3aa32a9a7d87b800u,
        0x3c1e24cc824c9c00u, 0x3d9585095d896c00u, 0x3f099c38516e2400u, 0x40f4898d5f85c800u,
        0x43c3c3c3c3c3c800u, 0x467e2519f8946800u, 0x4924924924924800u, 0x4bb7e327a976f800u,
        0x4e38e38e38e39800u, 0x50a8542a150a8800u, 0x5306eb3e45307800u, 0x5555555555555800u,
        0x579435e50d794800u, 0x59c427e56710a800u, 0x5be5be5be5be6800u, 0x5df984dc5abbf800u,
        0x6000000000000800u, 0x61f9add3c0ca4800u, 0x63e7063e7063e800u, 0x65c87b5f9d4d1800u,
        0x679e79e79e79e800u, 0x6969696969696800u, 0x6b29aca6b29ac800u, 0x6cdfa1d6cdfa1800u,
        0x6e8ba2e8ba2e8800u, 0x702e05c0b8170800u, 0x71c71c71c71c7800u, 0x7357357357357800u,
        0x74de9bd37a6f5800u, 0x765d9765d9766800u, 0x77d46cefa8d9d800u, 0x79435e50d7943800u,
        0x7aaaaaaaaaaaa800u, 0x7c0a8e83f5717800u, 0x7d6343eb1a1f5800u, 0x7eb50295fad40800u,
        0x8000000000000000u,
    };
    return steps[percent];
}

// C/p^2, which is nearly straight where C is not, and starts at pi/2.
static inline uint64_t prd_step_curve(uint32_t percent) {
    return percent == 0 ? UINT64_C(1448803891615424) : prd_percent_step(percent) / (percent * percent);
}

// Three Newton steps towards the C whose mean wait is 1/p, in units of 2^-30.
static inline uint64_t prd_refine_step(uint64_t step, uint32_t ppm) {
    const uint64_t one = UINT64_C(1) << 30, wanted = one * PRD_PPM_ONE / ppm;
    uint64_t constant = step >> 33;
    for (int turn = 0; turn < 3; turn++) {
        uint64_t reach = one, fall = 0, mean = one, slope = 0;
        for (uint64_t attempt = 1; attempt * constant < one; attempt++) {
            uint64_t miss = one - attempt * constant;
            fall = ((fall * miss) >> 30) + attempt * reach;
            reach = (reach * miss) >> 30;
            mean += reach;
            slope += fall;
        }
        if (slope == 0) break;
        if (mean > wanted) constant += ((mean - wanted) << 30) / slope;
        else constant -= ((wanted - mean) << 30) / slope;
    }
    return constant << 33;
}

static inline uint64_t prd_ppm_step(uint32_t ppm) {
    uint32_t percent = ppm / 10000, past = ppm % 10000;
    if (past == 0) return prd_percent_step(percent);
    if (ppm >= 666667) {
        // C = 2 - 1/p, rounded up, so 1 - C = 1/p - 1 is rounded down.
        return PRD_THRESHOLD_ONE - prd_multiply_divide(PRD_PPM_ONE - ppm, PRD_THRESHOLD_ONE, ppm);
    }
    uint64_t curve = (prd_step_curve(percent) * (10000 - past) + prd_step_curve(percent + 1) * past) / 10000;
    uint64_t step = prd_multiply_divide(curve, PRD_cast(uint64_t, ppm) * ppm, 100000000);
    return ppm > 350000 ? prd_refine_step(step, ppm) : step;
}

/// Parts per million. Above a million counts as 100%.
static inline prd_chance prd_chance_from_ppm(uint32_t ppm) {
    prd_chance chance;
    chance.ppm = ppm < PRD_PPM_ONE ? ppm : PRD_PPM_ONE;
    chance.step = prd_ppm_step(chance.ppm);
    return chance;
}

/// A whole percent. Above 100 counts as 100.
static inline prd_chance prd_chance_from_percent(uint32_t percent) {
    return prd_chance_from_ppm(percent < 100 ? percent * 10000 : PRD_PPM_ONE);
}

/// Parts per million, held between 0% and 100%, for a sum of buffs and debuffs.
static inline prd_chance prd_chance_from_signed_ppm(int64_t ppm) {
    return prd_chance_from_ppm(ppm < 0 ? 0 : ppm < PRD_PPM_ONE ? PRD_cast(uint32_t, ppm) : PRD_PPM_ONE);
}

/// Makes one attempt, with no memory.
static inline bool prd_chance_roll(prd_chance chance, uint64_t bits) {
    return prd_below(PRD_PPM_ONE, bits) < chance.ppm;
}

/// The attempt of a counter that cannot miss while the chance stays, counted from 1. It is 0 at 0%.
static inline uint64_t prd_chance_guaranteed_by(prd_chance chance) {
    return chance.step == 0 ? 0 : (PRD_THRESHOLD_ONE - 1) / chance.step + 1;
}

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

// The first output of SplitMix64, which unties a count from a roll of the same bits.
static inline uint64_t prd_split_mix(uint64_t bits) {
    bits += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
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

// A chance that changes

/// Keeps successes within one of what the stated chances add up to, however the chance changes.
/// Start it at {0}, and save `owed`, which is the chances so far less the successes, in ppm.
typedef struct prd_quota {
    int32_t owed;
} prd_quota;

/// Restores `owed`. Unless it is strictly within a million of 0, it returns false and changes nothing.
static inline bool prd_quota_from_owed(prd_quota *quota, int32_t owed) {
    if (owed <= -1000000 || owed >= 1000000) return false;
    quota->owed = owed;
    return true;
}

static inline uint32_t prd_quota_cases(const prd_quota *quota) {
    return PRD_PPM_ONE - PRD_cast(uint32_t, quota->owed < 0 ? -quota->owed : quota->owed);
}

static inline int32_t prd_quota_favourable(const prd_quota *quota, prd_chance chance) {
    return PRD_cast(int32_t, chance.ppm) + (quota->owed < 0 ? quota->owed : 0);
}

/// Makes one attempt. One at 0% or 100% leaves the state as it was.
static inline bool prd_quota_roll(prd_quota *quota, prd_chance chance, uint64_t bits) {
    bool success = PRD_cast(int32_t, prd_below(prd_quota_cases(quota), bits)) < prd_quota_favourable(quota, chance);
    quota->owed += PRD_cast(int32_t, chance.ppm) - (success ? 1000000 : 0);
    return success;
}

/// The chance of an attempt now, for a tooltip. It is 0 or a million only when the result is certain.
static inline uint32_t prd_quota_next_ppm(const prd_quota *quota, prd_chance chance) {
    int64_t favourable = prd_quota_favourable(quota, chance), cases = prd_quota_cases(quota);
    if (favourable <= 0) return 0;
    return favourable >= cases ? PRD_PPM_ONE : PRD_cast(uint32_t, (2000000 * favourable + cases) / (2 * cases));
}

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

/// The chance of a rare drop, by the misses since the last. The game keeps that count, from 0.
typedef struct prd_pity {
    /// A hash of each attempt's chance.
    uint64_t digest;
    /// The first attempt that cannot miss, counted from 1, or 0 if there is none.
    uint32_t guaranteed_by;
    // The listed thresholds come first, then the ramp, and from attempt `hard`, unless 0, certainty.
    uint32_t soft, hard;
    uint64_t base, step;
    uint32_t listed_count;
    const uint64_t *listed;
} prd_pity;

static inline uint64_t prd_pity_threshold(const prd_pity *pity, uint32_t misses) {
    if (pity->hard > 0 && misses >= pity->hard - 1) return PRD_THRESHOLD_ONE;
    if (misses < pity->listed_count) return pity->listed[misses];
    return pity->base + pity->step * (misses > pity->soft - 2 ? misses - (pity->soft - 2) : 0);
}

/// Makes one attempt. A success sets the misses to 0, and a miss adds 1. Any count is valid.
static inline bool prd_pity_roll(const prd_pity *pity, uint32_t *misses, uint64_t bits) {
    bool success = (bits >> 1) < prd_pity_threshold(pity, *misses);
    *misses = success ? 0 : *misses < UINT32_MAX ? *misses + 1 : UINT32_MAX;
    return success;
}

/// The chance of the attempt after so many misses, for a tooltip.
static inline uint32_t prd_pity_next_ppm(const prd_pity *pity, uint32_t misses) {
    return prd_nearest_ppm(prd_pity_threshold(pity, misses));
}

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

#endif
