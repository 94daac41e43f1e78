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
