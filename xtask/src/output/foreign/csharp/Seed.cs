namespace PrdTables
{
    /// <summary>Random bits by key, with no state. Whoever knows the seed can look ahead.</summary>
    [global::System.Serializable]
    public struct Seed
    {
        [SerializeField]
        private ulong value;

        /// <summary>Any number is a good seed.</summary>
        public Seed(ulong value) { this.value = value; }

        /// <summary>The number that this was made from. The setter is for serialisers.</summary>
        [Without_Unity.Preserve]
        public ulong Value
        {
            get { return value; }
            set { this.value = value; }
        }

        /// <summary>That number as decimal text. It is saved after Value, which JavaScript would round, and so replaces it.</summary>
        [Without_Unity.Preserve]
        public string Text
        {
            get { return value.ToString(global::System.Globalization.CultureInfo.InvariantCulture); }
            set { this.value = ulong.Parse(value, global::System.Globalization.CultureInfo.InvariantCulture); }
        }

        /// <summary>64 random bits for a key, such as (unit, source, tick, nth). Give each roll its own key.</summary>
        public ulong Bits(uint a, uint b, uint c, uint d)
        {
            // Philox4x32-10
            unchecked
            {
                uint lowKey = (uint)Value, highKey = (uint)(Value >> 32);
                for (int round = 0; round < 10; round++)
                {
                    ulong first = a * 0xd2511f53UL, second = c * 0xcd9e8d57UL;
                    a = (uint)(second >> 32) ^ b ^ lowKey;
                    b = (uint)second;
                    c = (uint)(first >> 32) ^ d ^ highKey;
                    d = (uint)first;
                    lowKey += 0x9e3779b9;
                    highKey += 0xbb67ae85;
                }
                return a | ((ulong)b << 32);
            }
        }
    }
}
