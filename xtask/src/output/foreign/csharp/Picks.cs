namespace PrdTables
{
    // No enum of a config has a `_` in its name, so none collides with these.
    internal interface Row_Scales
    {
        uint Of(int row);
    }

    // A sum of products, in 128 bits.
    internal struct Wide_Sum
    {
        internal ulong High, Low;

        internal void Add(ulong a, ulong b)
        {
            unchecked
            {
                ulong low = a * b;
                Low += low;
                High += Arithmetic.MultiplyHigh(a, b) + (Low < low ? 1UL : 0UL);
            }
        }

        internal bool IsLess(Wide_Sum other) => High != other.High ? High < other.High : Low < other.Low;
    }

    // Picks among the rows from `first` and before `end`, each of which holds the last bits that roll it or less.
    internal static class Row_Picks
    {
        internal static int Plain(ulong[] lastBits, int first, int end, ulong bits)
        {
            int low = first, high = end - 1;
            while (low < high)
            {
                int middle = (low + high) / 2;
                if (lastBits[middle] < bits) low = middle + 1;
                else high = middle;
            }
            return low;
        }

        // By weight times scale, or -1 if all of those are 0. The scales are a struct, since a closure would allocate.
        internal static int Scaled<TScales>(ulong[] lastBits, int first, int end, ref TScales scales, ulong bits)
            where TScales : struct, Row_Scales
        {
            Wide_Sum total = new Wide_Sum(), sum = new Wide_Sum();
            for (int row = first; row < end; row++) AddRow(ref total, lastBits, first, row, scales.Of(row));
            var target = new Wide_Sum { Low = Arithmetic.MultiplyHigh(bits, total.Low) };
            target.Add(bits, total.High);
            for (int row = first; row < end; row++)
            {
                AddRow(ref sum, lastBits, first, row, scales.Of(row));
                if (target.IsLess(sum)) return row;
            }
            return -1;
        }

        // The first row's weight may be 2^64, so its last 1 is added apart.
        private static void AddRow(ref Wide_Sum sum, ulong[] lastBits, int first, int row, uint scale)
        {
            sum.Add(lastBits[row] - (row == first ? 0 : lastBits[row - 1]), scale);
            if (row == first) sum.Add(1, scale);
        }
    }
}
