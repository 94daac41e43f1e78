namespace PrdTables
{
    /// <summary>A stated chance, from 0% to 100%. The default is 0%.</summary>
    [global::System.Serializable]
    public struct Chance : global::System.IEquatable<Chance>
    {
        private static readonly ulong[] PercentSteps =
        {
            0x0000000000000000, 0x00051cf8fb35459d, 0x001451ac0441635e, 0x002d6c19fcdde7c8,
            0x00503bf8d62a64b8, 0x007c929f0acb3ed8, 0x00b242f04b391e50, 0x00f1214b47569300,
            0x0139037881fe7e60, 0x0189c09a1cb7de00, 0x01e3311c8b15b080, 0x02452ea81e86efc0,
            0x02af94135c7d8ec0, 0x03223d5611de4900, 0x039d077d17a03840, 0x041fd09ebd647280,
            0x04aa77cfcf9ce580, 0x053cdd192f990380, 0x05d6e16df48b6280, 0x067866a20e061380,
            0x07214f615cb59d80, 0x07d17f2750290900, 0x0888da367c112500, 0x0947459621c13d00,
            0x0a0ca703cfe60100, 0x0ad8e4f784785100, 0x0babe64f476b2700, 0x0c8593286f814c00,
            0x0d65d581b856a200, 0x0e4c92261d3f4000, 0x0f39ba2652133600, 0x102d328ad09e6000,
            0x1126f0b968162200, 0x1226ac32f0516400, 0x132cfa1a2d3e6a00, 0x1438ca47e2aaf800,
            0x154a42e862380600, 0x16636d14812d9a00, 0x1781033a56cece00, 0x18a3613f364b6e00,
            0x19cc4e3f04f3c400, 0x1aff6d767563a200, 0x1c34e80e90d05800, 0x1d6d51e02f864600,
            0x1ea9407011ff7600, 0x1fe94aae7b724000, 0x21437f4774d6b400, 0x229e33ab1e908c00,
            0x23f80ee58ef7e400, 0x255195ad270f0c00, 0x26ab4fdaf29ff000, 0x2805c9c2181a1c00,
            0x296195ab8bddb800, 0x2ac471609838cc00, 0x2c769eb3f4b0dc00, 0x2e21844ba7401400,
            0x2fc591ae7312d400, 0x316331410d6b1c00, 0x32fac8cdb8b23c00, 0x348cba02d1121400,
            0x361962e9bf339000, 0x37a11e57ab50fc00, 0x3924445937afe800, 0x3aa32a9a7d87b800,
            0x3c1e24cc824c9c00, 0x3d9585095d896c00, 0x3f099c38516e2400, 0x40f4898d5f85c800,
            0x43c3c3c3c3c3c800, 0x467e2519f8946800, 0x4924924924924800, 0x4bb7e327a976f800,
            0x4e38e38e38e39800, 0x50a8542a150a8800, 0x5306eb3e45307800, 0x5555555555555800,
            0x579435e50d794800, 0x59c427e56710a800, 0x5be5be5be5be6800, 0x5df984dc5abbf800,
            0x6000000000000800, 0x61f9add3c0ca4800, 0x63e7063e7063e800, 0x65c87b5f9d4d1800,
            0x679e79e79e79e800, 0x6969696969696800, 0x6b29aca6b29ac800, 0x6cdfa1d6cdfa1800,
            0x6e8ba2e8ba2e8800, 0x702e05c0b8170800, 0x71c71c71c71c7800, 0x7357357357357800,
            0x74de9bd37a6f5800, 0x765d9765d9766800, 0x77d46cefa8d9d800, 0x79435e50d7943800,
            0x7aaaaaaaaaaaa800, 0x7c0a8e83f5717800, 0x7d6343eb1a1f5800, 0x7eb50295fad40800,
            0x8000000000000000,
        };

        [SerializeField]
        private uint ppm;

        // Unity's loader and Inspector write the ppm alone, so the step says which ppm it is for.
        [global::System.NonSerialized]
        private uint solvedPpm;
        [global::System.NonSerialized]
        private ulong step;

        internal Chance(uint ppm, ulong step)
        {
            this.ppm = solvedPpm = ppm;
            this.step = step;
        }

        /// <summary>The stated chance, in parts per million. The setter is for serialisers, and throws above a million.</summary>
        [Without_Unity.Preserve]
        public uint Ppm
        {
            get { return ppm < Arithmetic.Million ? ppm : Arithmetic.Million; }
            set
            {
                if (value > Arithmetic.Million) throw new global::System.ArgumentOutOfRangeException("Ppm", "A chance is at most 1000000 ppm.");
                this = FromPpm(value);
            }
        }

        /// <summary>The PRD constant, in units of 2^-63.</summary>
        public ulong Step => Solved.step;

        internal Chance Solved => solvedPpm == ppm ? this : FromPpm(ppm);

        /// <summary>The attempt of a Prd that cannot miss while the chance stays, counted from 1. Null at 0%.</summary>
        public ulong? GuaranteedBy => Step == 0 ? (ulong?)null : (Arithmetic.Certain - 1) / Step + 1;

        /// <summary>Parts per million. Above a million counts as 100%.</summary>
        public static Chance FromPpm(uint ppm) =>
            ppm < Arithmetic.Million ? new Chance(ppm, StepOf(ppm)) : new Chance(Arithmetic.Million, Arithmetic.Certain);

        /// <summary>A whole percent. Above 100 counts as 100.</summary>
        public static Chance FromPercent(uint percent) => FromSignedPpm(percent * 10000L);

        /// <summary>Parts per million, held between 0% and 100%, for a sum of buffs and debuffs.</summary>
        public static Chance FromSignedPpm(long ppm) =>
            FromPpm(ppm < 0 ? 0 : ppm < Arithmetic.Million ? (uint)ppm : Arithmetic.Million);

        /// <summary>Makes one attempt, with no memory.</summary>
        public bool Roll(ulong bits) => Uniform.Below(Arithmetic.Million, bits) < Ppm;

        /// <inheritdoc/>
        public bool Equals(Chance other) => Ppm == other.Ppm;

        /// <inheritdoc/>
        public override bool Equals(object other) => other is Chance && Equals((Chance)other);

        /// <inheritdoc/>
        public override int GetHashCode() => (int)Ppm;

        /// <summary>The exact percentage, such as 17.5%.</summary>
        public override string ToString() =>
            (Ppm / 10000m).ToString("0.####", global::System.Globalization.CultureInfo.InvariantCulture) + "%";

        private static ulong StepOf(uint ppm)
        {
            uint percent = ppm / 10000, past = ppm % 10000;
            if (past == 0) return PercentSteps[percent];
            // C = 2 - 1/p, rounded up, so 1 - C = 1/p - 1 is rounded down.
            if (ppm >= 666667) return Arithmetic.Certain - Arithmetic.MultiplyDivide(Arithmetic.Million - ppm, Arithmetic.Certain, ppm);
            ulong curve = (Curve(percent) * (10000 - past) + Curve(percent + 1) * past) / 10000;
            ulong step = Arithmetic.MultiplyDivide(curve, (ulong)ppm * ppm, 100000000);
            return ppm > 350000 ? Refine(step, ppm) : step;
        }

        // C/p^2, which is nearly straight where C is not, and starts at pi/2.
        private static ulong Curve(uint percent) =>
            percent == 0 ? 1448803891615424 : PercentSteps[percent] / (percent * percent);

        // Three Newton steps towards the C whose mean wait is 1/p, in units of 2^-30.
        private static ulong Refine(ulong step, uint ppm)
        {
            // Nothing wraps, but Mono 6.8 miscompiles this with overflow checks on.
            unchecked
            {
                const ulong One = 1UL << 30;
                ulong wanted = One * Arithmetic.Million / ppm, constant = step >> 33;
                for (int round = 0; round < 3; round++)
                {
                    ulong reach = One, fall = 0, mean = One, slope = 0;
                    for (ulong attempt = 1; attempt * constant < One; attempt++)
                    {
                        ulong miss = One - attempt * constant;
                        fall = ((fall * miss) >> 30) + attempt * reach;
                        reach = (reach * miss) >> 30;
                        mean += reach;
                        slope += fall;
                    }
                    if (mean > wanted) constant += ((mean - wanted) << 30) / slope;
                    else constant -= ((wanted - mean) << 30) / slope;
                }
                return constant << 33;
            }
        }
    }
}
