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
        public int Roll(ulong bits) => Total(Row_Picks.Plain(lastBits, 0, lastBits.Length, bits));

        internal int Total(int row) => (int)(first + row * stride);

        internal int PickRow<TScales>(ref TScales scales, ulong bits) where TScales : struct, Row_Scales =>
            Row_Picks.Scaled(lastBits, 0, lastBits.Length, ref scales, bits);
    }
}
