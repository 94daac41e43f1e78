namespace PrdTables
{
    /// <summary>Everything that one kill, chest or offer gives.</summary>
    public sealed class DropList<T>
    {
        private readonly PlayerList<T> list;

        internal DropList(PlayerList<T> list)
        {
            this.list = list;
        }

        /// <summary>A hash of which bits give what, with nested tables included.</summary>
        public ulong Digest => list.Digest;

        /// <summary>A PlayerList that rolls as this does, and leaves the memory alone.</summary>
        public static implicit operator PlayerList<T>(DropList<T> plain) => plain?.list;

        /// <summary>Rolls the whole list, and calls give for each row that gives an item. The count is never 0.</summary>
        public void Roll(ulong bits, global::System.Action<T, uint> give) => RollWith(0, null, bits, give);

        /// <summary>
        /// Rolls with luck, and with only the items that the filter allows, or all if it is null. Both reach nested
        /// tables. Luck is a bonus in percent to each lucky row: 100 doubles it, and -100 or less makes it 0.
        /// </summary>
        public void RollWith(int luck, global::System.Func<T, bool> allows, ulong bits, global::System.Action<T, uint> give) =>
            list.RollWith(null, luck, allows, bits, give);
    }
}
