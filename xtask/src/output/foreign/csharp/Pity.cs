namespace PrdTables
{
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
            misses = MissesAfter(misses, success);
            return success;
        }

        /// <summary>The chance of the attempt after so many misses, for a tooltip.</summary>
        public uint NextPpm(uint misses) => Arithmetic.NearestPpm(Threshold(misses));

        internal static uint MissesAfter(uint misses, bool success) => success ? 0 : misses < uint.MaxValue ? misses + 1 : misses;

        internal ulong Threshold(uint misses)
        {
            if (hard > 0 && misses >= hard - 1) return Arithmetic.Certain;
            if (misses < listed.Length) return listed[misses];
            return start + step * (misses > soft - 2 ? misses - (soft - 2) : 0);
        }
    }
}
