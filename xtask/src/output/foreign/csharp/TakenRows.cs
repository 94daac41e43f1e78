namespace PrdTables
{
    // Up to sixteen rows, in fields, since safe C# 7.0 cannot put an array on the stack.
    internal struct Taken_Rows
    {
        private Four first, second, third, fourth;

        // Each is held plus 1, so that 0 is empty.
        internal void Add(int row) => fourth.Push(third.Push(second.Push(first.Push(row + 1))));

        internal bool Has(int row) => first.Has(row + 1) || second.Has(row + 1) || third.Has(row + 1) || fourth.Has(row + 1);

        private struct Four
        {
            private int a, b, c, d;

            // Returns the one that it pushes out.
            internal int Push(int value)
            {
                int oldest = d;
                d = c;
                c = b;
                b = a;
                a = value;
                return oldest;
            }

            internal bool Has(int value) => a == value || b == value || c == value || d == value;
        }
    }
}
