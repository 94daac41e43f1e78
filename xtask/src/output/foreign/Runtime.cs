// The rolls of prd-tables, in C# 7.0 with no dependency. Each roll takes 64 uniformly random bits, and
// allocates nothing. Arithmetic that wraps is marked, so overflow checks may be on.

namespace PrdTables
{
    internal static class Arithmetic
    {
        // A chance of 1, as a threshold and in parts per million (ppm).
        internal const ulong Certain = 1UL << 63;
        internal const uint Million = 1000000;

        // floor(a * b / 2^64)
        internal static ulong MultiplyHigh(ulong a, ulong b)
        {
            unchecked
            {
                ulong aLow = a & 0xffffffff, aHigh = a >> 32, bLow = b & 0xffffffff, bHigh = b >> 32;
                ulong first = aHigh * bLow + ((aLow * bLow) >> 32);
                ulong second = aLow * bHigh + (first & 0xffffffff);
                return aHigh * bHigh + (first >> 32) + (second >> 32);
            }
        }

        // floor(a * b / divisor), which must fit 64 bits, by long division. The divisor is under 2^63.
        internal static ulong MultiplyDivide(ulong a, ulong b, ulong divisor)
        {
            unchecked
            {
                ulong remainder = MultiplyHigh(a, b), low = a * b, quotient = 0;
                for (int bit = 63; bit >= 0; bit--)
                {
                    remainder = (remainder << 1) | ((low >> bit) & 1);
                    if (remainder < divisor) continue;
                    remainder -= divisor;
                    quotient |= 1UL << bit;
                }
                return quotient;
            }
        }

        // A threshold to the nearest ppm, which is a million only if it is certain.
        internal static uint NearestPpm(ulong threshold)
        {
            if (threshold >= Certain) return Million;
            uint nearest = (uint)((MultiplyHigh(threshold, 4 * Million) + 1) / 2);
            return nearest < Million ? nearest : Million - 1;
        }
    }

    /// <summary>Random bits by key, with no state. Whoever knows the seed can look ahead.</summary>
    public struct Seed
    {
        /// <summary>Any number is a good seed.</summary>
        public Seed(ulong value) { Value = value; }

        /// <summary>The number that this was made from.</summary>
        public ulong Value { get; }

        /// <summary>64 random bits for a key, such as (unit, source, tick, nth). Give each roll its own key.</summary>
        public ulong Bits(uint a, uint b, uint c, uint d)
        {
            // Philox4x32-10
            unchecked
            {
                uint lowKey = (uint)Value, highKey = (uint)(Value >> 32);
                for (int round = 0; round < 10; round++)
                {
                    ulong first = a * 0xd2511f53UL, second = c * 0xcd9e8d57UL;
                    a = (uint)(second >> 32) ^ b ^ lowKey;
                    b = (uint)second;
                    c = (uint)(first >> 32) ^ d ^ highKey;
                    d = (uint)first;
                    lowKey += 0x9e3779b9;
                    highKey += 0xbb67ae85;
                }
                return a | ((ulong)b << 32);
            }
        }
    }

    /// <summary>Whole numbers that are all equally likely.</summary>
    public static class Uniform
    {
        /// <summary>A number from 0 to n - 1, or 0 when n is 0.</summary>
        public static uint Below(uint n, ulong bits) => (uint)Arithmetic.MultiplyHigh(bits, n);

        /// <summary>A number from low to high, both included. It is low if high is less.</summary>
        public static int Between(int low, int high, ulong bits) =>
            high < low ? low : (int)(low + (long)Arithmetic.MultiplyHigh(bits, (ulong)((long)high - low + 1)));
    }

    /// <summary>A stated chance, from 0% to 100%. The default is 0%.</summary>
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

        internal Chance(uint ppm, ulong step)
        {
            Ppm = ppm;
            Step = step;
        }

        /// <summary>The stated chance, in parts per million.</summary>
        public uint Ppm { get; }

        /// <summary>The PRD constant, in units of 2^-63.</summary>
        public ulong Step { get; }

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

    /// <summary>Rolls one source of crits at a steady chance, with fewer streaks than plain chance.</summary>
    /// <remarks>It is a class, since a struct in a list or a readonly field would lose its misses. Clone it to roll back.</remarks>
    public sealed class Prd
    {
        private ulong misses;

        /// <summary>The classic counter, whose first attempt is well below the stated chance.</summary>
        public Prd(Chance chance = default(Chance)) { Chance = chance; }

        /// <summary>The stated chance.</summary>
        public Chance Chance { get; private set; }

        /// <summary>Misses since the last success. A warm start or a change of chance sets it.</summary>
        public uint Misses => misses < uint.MaxValue ? (uint)misses : uint.MaxValue;

        /// <summary>The next attempt's chance, for a tooltip. It is a million only when that attempt cannot miss.</summary>
        public uint NextPpm => Arithmetic.NearestPpm(Chance.Step * (misses + 1));

        /// <summary>A counter that starts mid-stream, so that every attempt, the first too, has the stated chance.</summary>
        public static Prd Warm(Chance chance, ulong bits)
        {
            var counter = new Prd();
            counter.SetChance(chance, bits);
            return counter;
        }

        /// <summary>Restores ToBytes. Null if no counter can be in that state.</summary>
        public static Prd FromBytes(byte[] bytes)
        {
            if (bytes == null || bytes.Length != 8) return null;
            ulong saved = 0;
            for (int place = 0; place < 8; place++) saved |= (ulong)bytes[place] << (8 * place);
            uint ppm = (uint)(saved & 0xffffffff);
            var counter = new Prd(Chance.FromPpm(ppm)) { misses = saved >> 32 };
            return ppm <= Arithmetic.Million && counter.misses < (counter.Chance.GuaranteedBy ?? 1) ? counter : null;
        }

        /// <summary>The saved form: the ppm, then the misses, each as 4 little-endian bytes.</summary>
        public byte[] ToBytes()
        {
            ulong saved = Chance.Ppm | ((ulong)Misses << 32);
            var bytes = new byte[8];
            for (int place = 0; place < 8; place++) bytes[place] = (byte)((saved >> (8 * place)) & 0xff);
            return bytes;
        }

        /// <summary>A counter of its own, in the same state.</summary>
        public Prd Clone() => (Prd)MemberwiseClone();

        /// <summary>Makes one attempt.</summary>
        public bool Roll(ulong bits)
        {
            bool success = (bits >> 1) < Chance.Step * (misses + 1);
            misses = success || Chance.Step == 0 ? 0 : misses + 1;
            return success;
        }

        /// <summary>SetChance, then Roll, with the same bits.</summary>
        public bool RollAt(Chance chance, ulong bits)
        {
            SetChance(chance, bits);
            return Roll(bits);
        }

        /// <summary>Moves to a chance, if it differs, and keeps how deep the drought is.</summary>
        /// <remarks>No guarantee holds across a change, which takes time in proportion to 1/p.</remarks>
        public void SetChance(Chance chance, ulong bits)
        {
            if (chance.Ppm == Chance.Ppm) return;
            misses = chance.Step == 0 ? 0 : Interval.Find(chance.Step, point: Point(Interval.Total(chance.Step), SplitMix(bits))).Misses;
            Chance = chance;
        }

        // How deep this drought is, among so many integers.
        private ulong Point(ulong total, ulong mixed)
        {
            if (Chance.Step == 0) return Arithmetic.MultiplyHigh(mixed, total);
            ulong oldTotal = Interval.Total(Chance.Step);
            Interval at = Interval.Find(Chance.Step, misses);
            ulong point = at.Weight == 0 ? oldTotal - 1 : at.Start + Arithmetic.MultiplyHigh(mixed, at.Weight);
            return Arithmetic.MultiplyDivide(point, total, oldTotal);
        }

        // The first output of SplitMix64, which unties a count from a roll of the same bits.
        private static ulong SplitMix(ulong bits)
        {
            unchecked
            {
                bits += 0x9e3779b97f4a7c15;
                bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
                bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
                return bits ^ (bits >> 31);
            }
        }

        // In the long run, each count of misses owns an interval as long as the chance of reaching it.
        private struct Interval
        {
            internal ulong Misses, Start, Weight;

            internal static ulong Total(ulong step) => Find(step).Start;

            // That of so many misses, of a point, or past the last, whichever comes first.
            internal static Interval Find(ulong step, ulong misses = ulong.MaxValue, ulong point = ulong.MaxValue)
            {
                var at = new Interval { Weight = 1UL << 43 };
                while (at.Weight > 0 && at.Misses < misses && at.Start + at.Weight <= point)
                {
                    ulong threshold = step * ++at.Misses;
                    at.Start += at.Weight;
                    at.Weight = threshold < Arithmetic.Certain ? Arithmetic.MultiplyHigh((Arithmetic.Certain - threshold) << 1, at.Weight) : 0;
                }
                return at;
            }
        }
    }

    /// <summary>Keeps successes within one of what the stated chances add up to, however the chance changes.</summary>
    /// <remarks>It is a class for the same reason as Prd.</remarks>
    public sealed class Quota
    {
        /// <summary>The stated chances so far, less the successes, in ppm. This is the whole state: save it.</summary>
        public int Owed { get; private set; }

        private int Cases => 1000000 - (Owed < 0 ? -Owed : Owed);

        /// <summary>Restores Owed. Null unless it is strictly within a million of 0.</summary>
        public static Quota FromOwed(int owed) => owed > -1000000 && owed < 1000000 ? new Quota { Owed = owed } : null;

        /// <summary>A quota of its own, in the same state.</summary>
        public Quota Clone() => (Quota)MemberwiseClone();

        /// <summary>Makes one attempt. One at 0% or 100% leaves the state as it was.</summary>
        public bool Roll(Chance chance, ulong bits)
        {
            bool success = Uniform.Below((uint)Cases, bits) < Favourable(chance);
            Owed += (int)chance.Ppm - (success ? 1000000 : 0);
            return success;
        }

        /// <summary>The chance of an attempt now, for a tooltip. It is 0 or a million only when the result is certain.</summary>
        public uint NextPpm(Chance chance)
        {
            long favourable = Favourable(chance);
            if (favourable <= 0) return 0;
            return favourable >= Cases ? Arithmetic.Million : (uint)((2000000 * favourable + Cases) / (2 * Cases));
        }

        private long Favourable(Chance chance) => chance.Ppm + (Owed < 0 ? Owed : 0L);
    }

    /// <summary>The exact odds of a roll.</summary>
    public sealed class Dice
    {
        // Row n is the total first + n * stride, and holds the last bits that roll it or less.
        private readonly long first, stride;
        private readonly ulong[] lastBits;

        internal Dice(int min, int max, ulong digest, int first, uint stride, ulong[] lastBits)
        {
            Min = min;
            Max = max;
            Digest = digest;
            this.first = first;
            this.stride = stride;
            this.lastBits = lastBits;
        }

        /// <summary>The table's lowest total.</summary>
        public int Min { get; }

        /// <summary>The table's highest total.</summary>
        public int Max { get; }

        /// <summary>A hash of which bits roll which total.</summary>
        public ulong Digest { get; }

        /// <summary>Rolls a total. Higher bits never roll lower.</summary>
        public int Roll(ulong bits)
        {
            int low = 0, high = lastBits.Length - 1;
            while (low < high)
            {
                int middle = (low + high) / 2;
                if (lastBits[middle] < bits) low = middle + 1;
                else high = middle;
            }
            return (int)(first + low * stride);
        }
    }

    /// <summary>The chance of a rare drop, by the misses since the last. The game keeps that count, from 0.</summary>
    public sealed class Pity
    {
        // The listed thresholds come first, then the ramp, and from attempt hard, unless 0, certainty.
        private readonly uint soft, hard;
        private readonly ulong start, step;
        private readonly ulong[] listed;

        internal Pity(ulong digest, uint guaranteedBy, uint soft, uint hard, ulong start, ulong step, ulong[] listed)
        {
            Digest = digest;
            GuaranteedBy = guaranteedBy == 0 ? (uint?)null : guaranteedBy;
            this.soft = soft;
            this.hard = hard;
            this.start = start;
            this.step = step;
            this.listed = listed;
        }

        /// <summary>A hash of each attempt's chance.</summary>
        public ulong Digest { get; }

        /// <summary>The first attempt that cannot miss, counted from 1, if there is one.</summary>
        public uint? GuaranteedBy { get; }

        /// <summary>Makes one attempt. A success sets the misses to 0, and a miss adds 1. Any count is valid.</summary>
        public bool Roll(ref uint misses, ulong bits)
        {
            bool success = (bits >> 1) < Threshold(misses);
            misses = success ? 0 : misses < uint.MaxValue ? misses + 1 : misses;
            return success;
        }

        /// <summary>The chance of the attempt after so many misses, for a tooltip.</summary>
        public uint NextPpm(uint misses) => Arithmetic.NearestPpm(Threshold(misses));

        private ulong Threshold(uint misses)
        {
            if (hard > 0 && misses >= hard - 1) return Arithmetic.Certain;
            if (misses < listed.Length) return listed[misses];
            return start + step * (misses > soft - 2 ? misses - (soft - 2) : 0);
        }
    }

    /// <summary>A table of outcomes.</summary>
    public sealed class Loot<T>
    {
        private readonly Dice places;

        internal Loot(Dice places, T[] outcomes)
        {
            this.places = places;
            Outcomes = global::System.Array.AsReadOnly(outcomes);
        }

        /// <summary>Every outcome in order. Some may have no chance.</summary>
        public global::System.Collections.Generic.IReadOnlyList<T> Outcomes { get; }

        /// <summary>A hash of which bits roll which place.</summary>
        public ulong Digest => places.Digest;

        /// <summary>Rolls an outcome.</summary>
        public T Roll(ulong bits) => Outcomes[places.Roll(bits)];
    }
}
