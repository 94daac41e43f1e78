namespace PrdTables
{
    /// <summary>A list whose rows depend on the level.</summary>
    public sealed class ByLevel<TList>
    {
        private const uint Places = 1024;

        private readonly global::System.Func<ulong, uint, TList> make;
        // Lists are classes, so those that were made are kept. An entry never changes, so threads may share them.
        private Entry[] made;

        internal ByLevel(ulong digest, global::System.Func<ulong, uint, TList> make)
        {
            Digest = digest;
            this.make = make;
        }

        /// <summary>A hash of the list at every level.</summary>
        public ulong Digest { get; }

        /// <summary>The list at that level, which reaches nested tables too. Any level is valid.</summary>
        public TList At(uint level)
        {
            Entry[] entries = made ?? (made = new Entry[Places]);
            Entry entry = entries[level % Places];
            if (entry == null || entry.Level != level)
            {
                entry = new Entry(level, make(Hash(Hash(0xcbf29ce484222325, Digest), level), level));
                entries[level % Places] = entry;
            }
            return entry.List;
        }

        // FNV-1a, over the number's 8 bytes.
        private static ulong Hash(ulong hash, ulong number)
        {
            for (int shift = 0; shift < 64; shift += 8) hash = unchecked((hash ^ ((number >> shift) & 0xff)) * 0x100000001b3);
            return hash;
        }

        private sealed class Entry
        {
            internal readonly uint Level;
            internal readonly TList List;

            internal Entry(uint level, TList list)
            {
                Level = level;
                List = list;
            }
        }
    }
}
