namespace PrdTables
{
    /// <summary>Keeps successes within one of what the stated chances add up to, however the chance changes.</summary>
    /// <remarks>It is a class for the same reason as Prd.</remarks>
    [global::System.Serializable]
    public sealed class Quota
    {
        private const int MostOwed = 999999;

        [SerializeField]
        private int owed;

        /// <summary>A quota that owes nothing.</summary>
        [Without_Unity.Preserve]
        public Quota() { }

        /// <summary>The stated chances so far, less the successes, in ppm. This is the whole state: save it.</summary>
        /// <remarks>The setter is for serialisers, and throws where FromOwed gives null.</remarks>
        [Without_Unity.Preserve]
        public int Owed
        {
            // Unity writes the field directly, so it may hold anything.
            get { return owed < -MostOwed ? -MostOwed : owed > MostOwed ? MostOwed : owed; }
            set
            {
                if (!CanOwe(value)) throw new global::System.ArgumentOutOfRangeException("Owed", $"A quota owes less than a million ppm either way, not {value}.");
                owed = value;
            }
        }

        /// <summary>Only for serialisers: it is Owed, as TypeScript saves it.</summary>
        [Without_Unity.Preserve]
        public int balance { set { Owed = value; } }

        private int Cases => 1000000 - (Owed < 0 ? -Owed : Owed);

        /// <summary>Restores Owed. Null unless it is strictly within a million of 0.</summary>
        public static Quota FromOwed(int owed) => CanOwe(owed) ? new Quota { owed = owed } : null;

        /// <summary>A quota of its own, in the same state.</summary>
        public Quota Clone() => (Quota)MemberwiseClone();

        /// <summary>Makes one attempt. One at 0% or 100% leaves the state as it was.</summary>
        public bool Roll(Chance chance, ulong bits)
        {
            bool success = Uniform.Below((uint)Cases, bits) < Favourable(chance);
            owed = Owed + (int)chance.Ppm - (success ? 1000000 : 0);
            return success;
        }

        /// <summary>The chance of an attempt now, for a tooltip. It is 0 or a million only when the result is certain.</summary>
        public uint NextPpm(Chance chance)
        {
            long favourable = Favourable(chance);
            if (favourable <= 0) return 0;
            return favourable >= Cases ? Arithmetic.Million : (uint)((2000000 * favourable + Cases) / (2 * Cases));
        }

        private static bool CanOwe(int owed) => owed >= -MostOwed && owed <= MostOwed;

        private long Favourable(Chance chance) => chance.Ppm + (Owed < 0 ? Owed : 0L);
    }
}
