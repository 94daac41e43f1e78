// Answers each line of docs/vectors.txt that it is given, less its result.
using System;
using System.Linq;
using My.@event;

internal static class Check
{
    private static int Bit(bool holds) => holds ? 1 : 0;

    private static Prd Load(ulong saved) => Prd.FromBytes(BitConverter.GetBytes(saved));

    private static ulong Saved(Prd counter) => BitConverter.ToUInt64(counter.ToBytes(), 0);

    private static ulong DigestOfSteps(uint count)
    {
        ulong hash = 0xcbf29ce484222325;
        for (uint ppm = 0; ppm < count; ppm++)
        {
            foreach (byte part in BitConverter.GetBytes(Chance.FromPpm(ppm).Step)) hash = unchecked((hash ^ part) * 0x100000001b3);
        }
        return hash;
    }

    private static string Answer(string name, decimal[] x)
    {
        Prd counter = name == "prd" || name == "roll_at" ? Load((ulong)x[0]) : null;
        Quota quota = name == "quota" ? Quota.FromOwed((int)x[0]) : null;
        switch (name)
        {
            case "bits": return $"{new Seed((ulong)x[0]).Bits((uint)x[1], (uint)x[2], (uint)x[3], (uint)x[4])}";
            case "below": return $"{Uniform.Below((uint)x[0], (ulong)x[1])}";
            case "between": return $"{Uniform.Between((int)x[0], (int)x[1], (ulong)x[2])}";
            case "plain": return $"{Bit(Chance.FromSignedPpm((long)x[0]).Roll((ulong)x[1]))}";
            case "percent": return $"{Chance.FromPercent((uint)x[0]).Step}";
            case "step": return $"{Chance.FromPpm((uint)x[0]).Step} {Chance.FromPpm((uint)x[0]).GuaranteedBy ?? 0}";
            case "steps": return $"{DigestOfSteps((uint)x[0])}";
            case "warm": return $"{Saved(Prd.Warm(Chance.FromPpm((uint)x[0]), (ulong)x[1]))}";
            case "prd": return counter == null ? "invalid" : $"{counter.NextPpm} {Bit(counter.Roll((ulong)x[1]))} {Saved(counter)}";
            case "roll_at": return $"{Bit(counter.RollAt(Chance.FromPpm((uint)x[1]), (ulong)x[2]))} {Saved(counter.Clone())}";
            case "quota":
                Chance chance = Chance.FromPpm((uint)x[1]);
                return quota == null ? "invalid" : $"{quota.NextPpm(chance)} {Bit(quota.Roll(chance, (ulong)x[2]))} {quota.Clone().Owed}";
            case "dice": return $"{Tables.Rolls[(int)x[0]].Roll((ulong)x[1])}";
            case "dice_table": return $"{Tables.Rolls[(int)x[0]].Digest} {Tables.Rolls[(int)x[0]].Min} {Tables.Rolls[(int)x[0]].Max}";
            case "pity":
                uint misses = (uint)x[1];
                Pity pity = Tables.Curves[(int)x[0]];
                return $"{pity.NextPpm(misses)} {Bit(pity.Roll(ref misses, (ulong)x[2]))} {misses}";
            case "pity_table": return $"{Tables.Curves[(int)x[0]].Digest} {Tables.Curves[(int)x[0]].GuaranteedBy ?? 0}";
            case "loot": return Tables.Drops[(int)x[0]].Roll((ulong)x[1]).Name();
            case "loot_table": return $"{Tables.Drops[(int)x[0]].Digest} {Tables.Drops[(int)x[0]].Outcomes.Count}";
            case "digest": return $"{Tables.TablesDigest}";
            default: throw new ArgumentException($"unknown operation {name}");
        }
    }

    private static void RollEverything(Prd counter, Quota quota)
    {
        uint misses = 0;
        for (uint tick = 0; tick < 1000; tick++)
        {
            ulong bits = new Seed(1).Bits(0, 0, tick, 0);
            Chance chance = Chance.FromPpm(tick * 997);
            counter.RollAt(chance, bits);
            quota.Roll(chance, bits);
            Tables.Rolls[0].Roll(bits);
            Tables.Curves[0].Roll(ref misses, bits);
            Tables.Drops[1].Roll(bits);
        }
    }

    private static int Main()
    {
        for (string line; (line = Console.ReadLine()) != null;)
        {
            string[] words = line.Split(' ');
            Console.WriteLine($"{line} = {Answer(words[0], words.Skip(1).Select(word => decimal.Parse(word)).ToArray())}");
        }
        // The first run pays for any setting up.
        var counter = new Prd();
        var quota = new Quota();
        RollEverything(counter, quota);
        long before = GC.GetAllocatedBytesForCurrentThread();
        RollEverything(counter, quota);
        if (GC.GetAllocatedBytesForCurrentThread() != before) Console.WriteLine("a roll allocates");
        return 0;
    }
}
