namespace PrdTables
{
    // What a row does with the player's memory. Each string names a counter, and is null if the rule has no such part.
    internal sealed class Drop_Rule
    {
        internal const int Size = 8;
        private const uint CurveFlag = 1, OnceFlag = 2, RestFlag = 4, NoRepeatsFlag = 8, RefillsFlag = 16, Up = 32, Down = 64, To = 128;

        internal readonly Pity Curve;
        internal readonly string Misses, Once, Level;
        internal readonly string[] Resets;
        private readonly uint flags, amount;

        // Its numbers start at `at`.
        internal Drop_Rule(uint[] numbers, int at, int[] resets, Pity[] curves, string[] counters)
        {
            flags = numbers[at];
            Curve = Has(CurveFlag) ? curves[numbers[at + 1]] : null;
            Misses = Has(CurveFlag) ? counters[numbers[at + 2]] : null;
            Once = Has(OnceFlag) ? counters[numbers[at + 3]] : null;
            Resets = new string[numbers[at + 5] - numbers[at + 4]];
            for (int place = 0; place < Resets.Length; place++) Resets[place] = counters[resets[numbers[at + 4] + place]];
            Level = Has(Up | Down | To) ? counters[numbers[at + 6]] : null;
            amount = numbers[at + 7];
        }

        internal bool IsRest => Has(RestFlag);
        internal bool NoRepeats => Has(NoRepeatsFlag);
        internal bool Refills => Has(RefillsFlag);

        internal uint Moved(uint level)
        {
            if (Has(Up)) return amount < uint.MaxValue - level ? level + amount : uint.MaxValue;
            if (Has(Down)) return amount < level ? level - amount : 0;
            return amount;
        }

        private bool Has(uint flag) => (flags & flag) != 0;
    }
}
