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
