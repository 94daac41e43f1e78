namespace PrdTables
{
    // The lists that share an enum. Arrays of plain numbers are data in an assembly, so they take no code to set up.
    internal sealed class Drop_Group<T>
    {
        // A list's flags. With Bands, each of its own rows is a table, whose threshold is its last level.
        internal const int Curves = 2, Bands = 4, Fixed = 8, Counter = 16, Spends = 32;
        // A row's flags. One with none of the first three gives nothing.
        internal const int Item = 1, Table = 2, Distinct = 4, Lucky = 8, Rolled = 16;

        internal readonly global::System.Func<int, T> ItemAt;
        internal readonly ulong[] Thresholds;
        internal readonly Dice[] Counts;
        internal readonly string[] Counters;
        private readonly uint[] lists;
        private readonly int[] rows;
        private readonly Drop_Rule[] rules;

        internal Drop_Group(global::System.Func<int, T> itemAt, uint[] lists, int[] rows, ulong[] thresholds, Dice[] counts,
            uint[] rules, int[] resets, Pity[] curves, string[] counters)
        {
            ItemAt = itemAt;
            this.lists = lists;
            this.rows = rows;
            Thresholds = thresholds;
            Counts = counts;
            Counters = counters;
            this.rules = new Drop_Rule[rules.Length / Drop_Rule.Size];
            for (int rule = 0; rule < this.rules.Length; rule++) this.rules[rule] = new Drop_Rule(rules, Drop_Rule.Size * rule, resets, curves, counters);
        }

        internal int First(int list) => (int)lists[6 * list];
        internal int FirstWeighted(int list) => (int)lists[6 * list + 1];
        internal int End(int list) => (int)lists[6 * list + 2];
        internal bool HasLuck(int list) => lists[6 * list + 3] != 0;
        internal bool Is(int list, int flag) => (lists[6 * list + 4] & flag) != 0;
        // A fixed level, or an index into Counters.
        internal uint Level(int list) => lists[6 * list + 5];

        internal bool Has(int row, int flag) => (rows[4 * row] & flag) != 0;
        // The first rule does nothing, and stands for none.
        internal bool HasRule(int row) => rows[4 * row] >> 8 != 0;
        internal Drop_Rule Rule(int row) => rules[rows[4 * row] >> 8];
        // An item or a list.
        internal int Target(int row) => rows[4 * row + 1];
        // For a rolled count, this is an index into Counts.
        internal int Low(int row) => rows[4 * row + 2];
        internal int High(int row) => rows[4 * row + 3];
    }
}
