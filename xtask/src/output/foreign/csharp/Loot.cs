namespace PrdTables
{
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

        /// <summary>
        /// Rolls with each outcome's chance times its scale, or returns false if all of those are 0. Equal scales
        /// give exactly Roll. The scale may be asked twice about an outcome, and must answer the same.
        /// </summary>
        public bool TryRollScaled(global::System.Func<T, uint> scale, ulong bits, out T outcome)
        {
            var scales = new Scales { Table = this, Scale = scale };
            int row = places.PickRow(ref scales, bits);
            outcome = row < 0 ? default(T) : Outcomes[places.Total(row)];
            return row >= 0;
        }

        private struct Scales : Row_Scales
        {
            internal Loot<T> Table;
            internal global::System.Func<T, uint> Scale;

            public uint Of(int row) => Scale(Table.Outcomes[Table.places.Total(row)]);
        }
    }
}
