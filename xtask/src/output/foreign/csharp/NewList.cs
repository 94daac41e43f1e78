namespace PrdTables
{
    // One short call makes each sort of list.
    internal static class New_List
    {
        internal static PlayerList<T> PlayerList<T>(ulong digest, Drop_Group<T> group, int index, uint level = 0) =>
            new PlayerList<T>(digest, group, index, level);

        internal static DropList<T> DropList<T>(ulong digest, Drop_Group<T> group, int index, uint level = 0) =>
            new DropList<T>(PlayerList(digest, group, index, level));

        internal static ByLevel<PlayerList<T>> PlayerListByLevel<T>(ulong digest, Drop_Group<T> group, int index) =>
            new ByLevel<PlayerList<T>>(digest, (digestAt, level) => PlayerList(digestAt, group, index, level));

        internal static ByLevel<DropList<T>> DropListByLevel<T>(ulong digest, Drop_Group<T> group, int index) =>
            new ByLevel<DropList<T>>(digest, (digestAt, level) => DropList(digestAt, group, index, level));
    }
}
