namespace PrdTables
{
    /// <summary>Whole numbers that are all equally likely.</summary>
    public static class Uniform
    {
        /// <summary>A number from 0 to n - 1, or 0 when n is 0.</summary>
        public static uint Below(uint n, ulong bits) => (uint)Arithmetic.MultiplyHigh(bits, n);

        /// <summary>A number from low to high, both included. It is low if high is less.</summary>
        public static int Between(int low, int high, ulong bits) =>
            high < low ? low : (int)(low + (long)Arithmetic.MultiplyHigh(bits, (ulong)((long)high - low + 1)));

        /// <summary>Puts the items in a random order, in place.</summary>
        public static void Shuffle<T>(global::System.Collections.Generic.IList<T> items, ulong bits)
        {
            for (int count = items.Count; count > 1; count--)
            {
                int other = (int)Below((uint)count, Arithmetic.Draw(ref bits));
                T held = items[count - 1];
                items[count - 1] = items[other];
                items[other] = held;
            }
        }
    }
}
