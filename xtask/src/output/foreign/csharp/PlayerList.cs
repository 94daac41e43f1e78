namespace PrdTables
{
    /// <summary>
    /// A drop list that remembers the player. Keep a memory for each player, which starts empty, and save it. Any memory is valid.
    /// </summary>
    public sealed class PlayerList<T>
    {
        private readonly Drop_Group<T> group;
        private readonly int index;
        private readonly uint level;

        internal PlayerList(ulong digest, Drop_Group<T> group, int index, uint level)
        {
            Digest = digest;
            this.group = group;
            this.index = index;
            this.level = level;
        }

        /// <summary>A hash of which bits and memory give what, with nested tables included.</summary>
        public ulong Digest { get; }

        /// <summary>Rolls the whole list, updates the memory, and calls give for each row that gives an item. The count is never 0.</summary>
        public void Roll(global::System.Collections.Generic.IDictionary<string, uint> memory, ulong bits, global::System.Action<T, uint> give) =>
            RollWith(memory, 0, null, bits, give);

        /// <summary>Rolls with luck and a filter, as a DropList does. A row that the filter refuses keeps its guarantee.</summary>
        public void RollWith(global::System.Collections.Generic.IDictionary<string, uint> memory, int luck, global::System.Func<T, bool> allows,
            ulong bits, global::System.Action<T, uint> give)
        {
            var roller = new Drop_Roller<T>(new Drop_Player<T>(group, memory, luck, allows), bits, give);
            roller.Roll(index, level);
        }
    }
}
