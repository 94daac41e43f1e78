// Plays the campaign of src/main.rs: mcs Campaign.cs Tables.cs && mono Campaign.exe
using System;
using System.Collections.Generic;
using PrdTables;

internal static class Campaign
{
    private static string Word(bool holds) => holds ? "true" : "false";

    private static void Main()
    {
        var seed = new Seed(0x5eed00000000002a);
        var sword = new Prd(Tables.SwordCrit);
        var spell = Prd.Warm(Tables.CritByLevel[0], seed.Bits(1, 4, 0, 0));
        var dodge = new Quota();
        var memory = new Dictionary<string, uint>();
        Console.WriteLine($"tables {Tables.TablesDigest}");
        for (uint tick = 0; tick < 500; tick++)
        {
            Func<uint, ulong> bits = source => seed.Bits(1, source, tick, 0);
            string wish = "none";
            Tables.Banner.Roll(memory, bits(5), (prize, count) => wish = prize.Name());
            Chance level = Tables.CritByLevel[tick / 7 % Tables.CritByLevel.Length];
            Chance buffed = Chance.FromSignedPpm(200000 + Uniform.Between(-300000, 300000, bits(8)));
            Console.WriteLine(
                $"tick {tick}: sword {Word(sword.Roll(bits(0)))}, spell {Word(spell.RollAt(level, bits(1)))}, " +
                $"attack {Tables.Attack.Roll(bits(2))}, stat {Tables.Stat.Roll(bits(3))}, wish {wish}, " +
                $"drop {Tables.Boss.Roll(bits(7)).Name()}, dodge {Word(dodge.Roll(buffed, bits(9)))}");
            if (tick % 10 == 0)
            {
                Tables.Dragon.RollWith(150, item => true, bits(10), (item, count) => Console.WriteLine($"  dragon: {count} {item.Name()}"));
                Tables.Chest.Roll(bits(11), (item, count) => Console.WriteLine($"  chest: {count} {item.Name()}"));
                Tables.Offer.RollWith(0, perk => perk != Perk.Haste, bits(12), (perk, count) => Console.WriteLine($"  offer: {perk.Name()}"));
                Tables.Polish.Roll(memory, bits(6), (finish, count) => Console.WriteLine($"  polish: {finish.Name()}"));
            }
        }
    }
}
