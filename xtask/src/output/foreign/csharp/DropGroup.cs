namespace PrdTables
{
    // The lists that share an enum. Arrays of plain numbers are data in an assembly, so they take no code to set up.
    internal sealed class Drop_Group<T>
    {
        // A row's flags. One with none of the first three gives nothing.
        internal const int Item = 1, Table = 2, Distinct = 4, Lucky = 8, Rolled = 16;

        internal readonly global::System.Func<int, T> ItemAt;
        internal readonly ulong[] Thresholds;
        internal readonly Dice[] Counts;
        private readonly int[] lists, rows;

        internal Drop_Group(global::System.Func<int, T> itemAt, int[] lists, int[] rows, ulong[] thresholds, Dice[] counts)
        {
            ItemAt = itemAt;
            this.lists = lists;
            this.rows = rows;
            Thresholds = thresholds;
            Counts = counts;
        }

        internal int First(int list) => lists[4 * list];
        internal int FirstWeighted(int list) => lists[4 * list + 1];
        internal int End(int list) => lists[4 * list + 2];
        internal bool HasLuck(int list) => lists[4 * list + 3] != 0;

        internal bool Has(int row, int flag) => (rows[4 * row] & flag) != 0;
        // An item or a list.
        internal int Target(int row) => rows[4 * row + 1];
        // For a rolled count, this is an index into Counts.
        internal int Low(int row) => rows[4 * row + 2];
        internal int High(int row) => rows[4 * row + 3];
    }
}
