namespace PrdTables
{
    /// <summary>Rolls one source of crits at a steady chance, with fewer streaks than plain chance.</summary>
    /// <remarks>It is a class, since a struct in a list or a readonly field would lose its misses. Clone it to roll back.</remarks>
    [global::System.Serializable]
    public sealed class Prd
    {
        [SerializeField]
        private Chance chance;
        [SerializeField]
        private ulong misses;
        // Newtonsoft sets the properties in the order of the keys, so they are checked together when it is done.
        [global::System.NonSerialized]
        private bool isLoading;

        /// <summary>The classic counter, whose first attempt is well below the stated chance.</summary>
        [Without_Unity.Preserve]
        public Prd(Chance chance = default(Chance)) { this.chance = chance.Solved; }

        /// <summary>The stated chance. The setter is for serialisers: a game calls SetChance, which keeps the odds right.</summary>
        [Without_Unity.Preserve]
        public Chance Chance
        {
            get { return chance; }
            set
            {
                chance = value;
                if (!isLoading) Settle();
            }
        }

        /// <summary>Misses since the last success. A warm start or a change of chance sets it.</summary>
        /// <remarks>The setter is for serialisers, and throws if no counter at this chance can have missed so often.</remarks>
        [Without_Unity.Preserve]
        public uint Misses
        {
            get
            {
                Settle();
                return misses < uint.MaxValue ? (uint)misses : uint.MaxValue;
            }
            set
            {
                if (!isLoading && value > MostMisses) throw new global::System.ArgumentOutOfRangeException("Misses", $"A counter at {chance} holds at most {MostMisses} misses, not {value}.");
                misses = value;
            }
        }

        /// <summary>Only for serialisers: it is the chance, as Rust and TypeScript save it.</summary>
        /// <remarks>System.Text.Json would skip their misses, whose key is in lower case, so there this throws.</remarks>
        [Without_Unity.Preserve]
        public uint ppm
        {
            set
            {
                if (!isLoading) throw new global::System.NotSupportedException("Rust or TypeScript saved this counter. Load it with Newtonsoft, or send its 8 bytes to FromBytes.");
                chance = new Chance { Ppm = value };
            }
        }

        /// <summary>The next attempt's chance, for a tooltip. It is a million only when that attempt cannot miss.</summary>
        public uint NextPpm => Arithmetic.NearestPpm(NextThreshold());

        private ulong MostMisses => (chance.GuaranteedBy ?? 1) - 1;

        /// <summary>A counter that starts mid-stream, so that every attempt, the first too, has the stated chance.</summary>
        public static Prd Warm(Chance chance, ulong bits)
        {
            var counter = new Prd();
            counter.SetChance(chance, bits);
            return counter;
        }

        /// <summary>Restores ToBytes. Null if no counter can be in that state.</summary>
        public static Prd FromBytes(byte[] bytes)
        {
            if (bytes == null || bytes.Length != 8) return null;
            ulong saved = 0;
            for (int place = 0; place < 8; place++) saved |= (ulong)bytes[place] << (8 * place);
            uint ppm = (uint)(saved & 0xffffffff);
            var counter = new Prd(Chance.FromPpm(ppm)) { misses = saved >> 32 };
            return ppm <= Arithmetic.Million && counter.misses <= counter.MostMisses ? counter : null;
        }

        /// <summary>The saved form: the ppm, then the misses, each as 4 little-endian bytes.</summary>
        public byte[] ToBytes()
        {
            ulong saved = chance.Ppm | ((ulong)Misses << 32);
            var bytes = new byte[8];
            for (int place = 0; place < 8; place++) bytes[place] = (byte)((saved >> (8 * place)) & 0xff);
            return bytes;
        }

        /// <summary>A counter of its own, in the same state.</summary>
        public Prd Clone() => (Prd)MemberwiseClone();

        /// <summary>Makes one attempt.</summary>
        public bool Roll(ulong bits)
        {
            bool success = (bits >> 1) < NextThreshold();
            misses = success || chance.Step == 0 ? 0 : misses + 1;
            return success;
        }

        /// <summary>SetChance, then Roll, with the same bits.</summary>
        public bool RollAt(Chance chance, ulong bits)
        {
            SetChance(chance, bits);
            return Roll(bits);
        }

        /// <summary>Moves to a chance, if it differs, and keeps how deep the drought is.</summary>
        /// <remarks>No guarantee holds across a change, which takes time in proportion to 1/p.</remarks>
        public void SetChance(Chance chance, ulong bits)
        {
            if (chance.Ppm == this.chance.Ppm) return;
            Settle();
            chance = chance.Solved;
            misses = chance.Step == 0 ? 0 : Interval.Find(chance.Step, point: Point(Interval.Total(chance.Step), Arithmetic.SplitMix(bits))).Misses;
            this.chance = chance;
        }

        [Without_Unity.Preserve]
        [global::System.Runtime.Serialization.OnDeserializing]
        private void StartLoading(global::System.Runtime.Serialization.StreamingContext context) { isLoading = true; }

        [Without_Unity.Preserve]
        [global::System.Runtime.Serialization.OnDeserialized]
        private void FinishLoading(global::System.Runtime.Serialization.StreamingContext context)
        {
            isLoading = false;
            Misses = misses < uint.MaxValue ? (uint)misses : uint.MaxValue;
        }

        // Unity writes the fields directly, so they may hold no step, or more misses than the chance allows.
        private void Settle()
        {
            chance = chance.Solved;
            if (misses > 0 && misses > MostMisses) misses = MostMisses;
        }

        private ulong NextThreshold()
        {
            Settle();
            return chance.Step * (misses + 1);
        }

        // How deep this drought is, among so many integers.
        private ulong Point(ulong total, ulong mixed)
        {
            if (chance.Step == 0) return Arithmetic.MultiplyHigh(mixed, total);
            ulong oldTotal = Interval.Total(chance.Step);
            Interval at = Interval.Find(chance.Step, misses);
            ulong point = at.Weight == 0 ? oldTotal - 1 : at.Start + Arithmetic.MultiplyHigh(mixed, at.Weight);
            return Arithmetic.MultiplyDivide(point, total, oldTotal);
        }

        // In the long run, each count of misses owns an interval as long as the chance of reaching it.
        private struct Interval
        {
            internal ulong Misses, Start, Weight;

            internal static ulong Total(ulong step) => Find(step).Start;

            // That of so many misses, of a point, or past the last, whichever comes first.
            internal static Interval Find(ulong step, ulong misses = ulong.MaxValue, ulong point = ulong.MaxValue)
            {
                var at = new Interval { Weight = 1UL << 43 };
                while (at.Weight > 0 && at.Misses < misses && at.Start + at.Weight <= point)
                {
                    ulong threshold = step * ++at.Misses;
                    at.Start += at.Weight;
                    at.Weight = threshold < Arithmetic.Certain ? Arithmetic.MultiplyHigh((Arithmetic.Certain - threshold) << 1, at.Weight) : 0;
                }
                return at;
            }
        }
    }
}
