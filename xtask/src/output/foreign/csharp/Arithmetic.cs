namespace PrdTables
{
    internal static class Arithmetic
    {
        // A chance of 1, as a threshold and in parts per million (ppm).
        internal const ulong Certain = 1UL << 63;
        internal const uint Million = 1000000;

        // floor(a * b / 2^64)
        internal static ulong MultiplyHigh(ulong a, ulong b)
        {
            unchecked
            {
                ulong aLow = a & 0xffffffff, aHigh = a >> 32, bLow = b & 0xffffffff, bHigh = b >> 32;
                ulong first = aHigh * bLow + ((aLow * bLow) >> 32);
                ulong second = aLow * bHigh + (first & 0xffffffff);
                return aHigh * bHigh + (first >> 32) + (second >> 32);
            }
        }

        // floor(a * b / divisor), which must fit 64 bits, by long division. The divisor is under 2^63.
        internal static ulong MultiplyDivide(ulong a, ulong b, ulong divisor)
        {
            unchecked
            {
                ulong remainder = MultiplyHigh(a, b), low = a * b, quotient = 0;
                for (int bit = 63; bit >= 0; bit--)
                {
                    remainder = (remainder << 1) | ((low >> bit) & 1);
                    if (remainder < divisor) continue;
                    remainder -= divisor;
                    quotient |= 1UL << bit;
                }
                return quotient;
            }
        }

        // The first output of SplitMix64, which unties a count from a roll of the same bits.
        internal static ulong SplitMix(ulong bits)
        {
            unchecked
            {
                bits += 0x9e3779b97f4a7c15;
                bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
                bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
                return bits ^ (bits >> 31);
            }
        }

        // The next output of SplitMix64.
        internal static ulong Draw(ref ulong state)
        {
            ulong draw = SplitMix(state);
            state = unchecked(state + 0x9e3779b97f4a7c15);
            return draw;
        }

        // A threshold to the nearest ppm, which is a million only if it is certain.
        internal static uint NearestPpm(ulong threshold)
        {
            if (threshold >= Certain) return Million;
            uint nearest = (uint)((MultiplyHigh(threshold, 4 * Million) + 1) / 2);
            return nearest < Million ? nearest : Million - 1;
        }
    }
}
