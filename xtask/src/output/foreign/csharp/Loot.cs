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
    }
}
