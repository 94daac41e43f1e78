namespace PrdTables
{
    /// <summary>Everything that one kill, chest or offer gives.</summary>
    public sealed class DropList<T>
    {
        private readonly Drop_Group<T> group;
        private readonly int index;

        internal DropList(ulong digest, Drop_Group<T> group, int index)
        {
            Digest = digest;
            this.group = group;
            this.index = index;
        }

        /// <summary>A hash of which bits give what, with nested tables included.</summary>
        public ulong Digest { get; }

        /// <summary>Rolls the whole list, and calls give for each row that gives an item. The count is never 0.</summary>
        public void Roll(ulong bits, global::System.Action<T, uint> give) => RollWith(0, null, bits, give);

        /// <summary>
        /// Rolls with luck, and with only the items that the filter allows, or all if it is null. Both reach nested
        /// tables. Luck is a bonus in percent to each lucky row: 100 doubles it, and -100 or less makes it 0.
        /// </summary>
        public void RollWith(int luck, global::System.Func<T, bool> allows, ulong bits, global::System.Action<T, uint> give)
        {
            var roller = new Drop_Roller<T>(group, luck, allows, bits, give);
            roller.Roll(index);
        }
    }
}
