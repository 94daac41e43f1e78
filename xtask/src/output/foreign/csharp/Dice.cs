namespace PrdTables
{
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
}
