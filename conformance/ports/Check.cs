// Answers each line of docs/vectors.txt that it is given, less its result.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using My.@event;

internal static class Check
{
    private static readonly int[] Bag = new int[7];
    private static readonly Dictionary<string, uint> Counters = new Dictionary<string, uint>(100);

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

    private static int Key(string name) => Encoding.UTF8.GetBytes(name).Sum(part => part);

    private static Func<Prize, bool> Filter(int mask) => item => (mask >> Key(item.Name()) % 16 & 1) != 0;

    private static string Spell(byte part) => part < 128 && char.IsLetterOrDigit((char)part) ? $"{(char)part}" : $"%{part:x2}";

    private static string Given(Action<Action<Prize, uint>> roll)
    {
        string text = "";
        roll((item, count) => text += $"{string.Concat(Encoding.UTF8.GetBytes(item.Name()).Select(Spell))}*{count} ");
        return text + "end";
    }

    private static ulong Run(PlayerList<Prize> list, Dictionary<string, uint> memory, int luck, int mask, int rolls)
    {
        ulong hash = 0;
        Action<Prize, uint> give = (item, count) => hash = unchecked((hash + ((ulong)Key(item.Name()) << 32) + count) * 0x100000001b3);
        for (int roll = 0; roll < rolls; roll++) list.RollWith(memory, luck, Filter(mask), hash = unchecked(hash + 1), give);
        return hash;
    }

    private static string SpellCounter(string name) =>
        string.Concat(Encoding.UTF8.GetBytes(name).Select(part => part > ' ' && part <= '~' && part != '%' && part != ':' ? $"{(char)part}" : $"%{part:x2}"));

    private static string Play(PlayerList<Prize> list, string name, decimal[] x, Dictionary<string, uint> memory)
    {
        if (name.EndsWith("_table")) return $"{list.Digest}";
        int luck = (int)x[1], mask = (int)x[2];
        string result = name.EndsWith("_run") ? $"{Run(list, memory, luck, mask, (int)x[3])}"
            : luck == 0 && mask == 65535 ? Given(give => list.Roll(memory, (ulong)x[3], give))
            : Given(give => list.RollWith(memory, luck, Filter(mask), (ulong)x[3], give));
        return result + string.Concat(memory.Select(counter => $" {SpellCounter(counter.Key)}:{counter.Value}").OrderBy(word => word, StringComparer.Ordinal));
    }

    private static string Answer(string name, decimal[] x, Dictionary<string, uint> memory)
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
            case "scaled":
                Item outcome;
                bool isPicked = Tables.Drops[(int)x[0]].TryRollScaled(item => (uint)x[1 + Key(item.Name()) % 3], (ulong)x[4], out outcome);
                return isPicked ? outcome.Name() : "invalid";
            case "shuffle":
                int[] order = Enumerable.Range(0, (int)x[0]).ToArray();
                Uniform.Shuffle(order, (ulong)x[1]);
                return string.Concat(order.Select(number => $"{number} ")) + "end";
            case "list": return Given(give => Tables.Lists[(int)x[0]].Roll((ulong)x[1], give));
            case "list_with": return Given(give => Tables.Lists[(int)x[0]].RollWith((int)x[1], Filter((int)x[2]), (ulong)x[3], give));
            case "list_run": return $"{Run(Tables.Lists[(int)x[0]], memory, (int)x[1], (int)x[2], (int)x[3])}";
            case "list_table": return $"{Tables.Lists[(int)x[0]].Digest}";
            case "player": case "player_run": case "player_table": return Play(Tables.Players[(int)x[0]], name, x, memory);
            case "crypt": case "crypt_run": case "crypt_table": return Play(Tables.Crypt.At((uint)x[0]), name, x, memory);
            case "floor_run": case "floor_table": return Play(Tables.Floor.At((uint)x[0]), name, x, memory);
            case "floor": return Given(give => Tables.Floor.At((uint)x[0]).RollWith((int)x[1], Filter((int)x[2]), (ulong)x[3], give));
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
            Item outcome;
            Tables.Drops[1].TryRollScaled(item => 3, bits, out outcome);
            Uniform.Shuffle(Bag, bits);
            Tables.Lists[tick % 6].RollWith(50, item => item != Prize.Coins, bits, (item, count) => { });
            Tables.Players[tick % 10].RollWith(Counters, 50, item => item != Prize.Coins, bits, (item, count) => { });
            Tables.Crypt.At(tick).Roll(Counters, bits, (item, count) => { });
            PlayerList<Prize> floor = Tables.Floor.At(tick);
            floor.Roll(Counters, bits, (item, count) => { });
            Tables.Never.Roll(bits, (item, count) => Console.WriteLine("an empty list gives"));
        }
    }

    private static int Main()
    {
        for (string line; (line = Console.ReadLine()) != null;)
        {
            string[] words = line.Split(' ');
            decimal[] numbers = words.Skip(1).Where(word => !word.Contains(":")).Select(word => decimal.Parse(word)).ToArray();
            var memory = words.Skip(1 + numbers.Length).Select(word => word.Split(':'))
                .ToDictionary(parts => Uri.UnescapeDataString(parts[0]), parts => uint.Parse(parts[1]));
            Console.WriteLine($"{line} = {Answer(words[0], numbers, memory)}");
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
