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

static inline uint32_t prd_pity_misses_after(uint32_t misses, bool success) {
    return success ? 0 : misses < UINT32_MAX ? misses + 1 : UINT32_MAX;
}

/// Makes one attempt. A success sets the misses to 0, and a miss adds 1. Any count is valid.
static inline bool prd_pity_roll(const prd_pity *pity, uint32_t *misses, uint64_t bits) {
    bool success = (bits >> 1) < prd_pity_threshold(pity, *misses);
    *misses = prd_pity_misses_after(*misses, success);
    return success;
}

/// The chance of the attempt after so many misses, for a tooltip.
static inline uint32_t prd_pity_next_ppm(const prd_pity *pity, uint32_t misses) {
    return prd_nearest_ppm(prd_pity_threshold(pity, misses));
}
