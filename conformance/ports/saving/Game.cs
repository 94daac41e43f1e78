// A game's state, with one of each type that is saved.
using System;
using System.Collections.Generic;
using System.Linq;
using My.@event;
using UnityEngine;

[Serializable]
public sealed class Game
{
    // Newtonsoft and Unity load into the objects that are already here.
    [field: SerializeField] public Prd Crit { get; set; } = Prd.FromBytes(new byte[] { 100, 0, 0, 0, 200, 0, 0, 0 });
    [field: SerializeField] public Quota Dodge { get; set; } = Quota.FromOwed(7);
    [field: SerializeField] public Chance Chance { get; set; } = Chance.FromPercent(99);
    [field: SerializeField] public Seed Seed { get; set; }

    internal static IEnumerable<Game> Samples()
    {
        foreach (uint ppm in new uint[] { 0, 1, 6000, 175000, 455000, 700001, 1000000 })
        {
            Chance chance = Chance.FromPpm(ppm);
            var game = new Game { Crit = new Prd(chance), Dodge = new Quota(), Chance = chance, Seed = new Seed(ulong.MaxValue - ppm) };
            for (int misses = 0; misses < 4; misses++)
            {
                yield return game;
                game.Crit.Roll(ulong.MaxValue);
                game.Dodge.Roll(chance, ulong.MaxValue);
            }
        }
    }

    internal void MustPlayAs(Game loaded, string by) =>
        Program.Require(Play().SequenceEqual(loaded.Play()), $"{by} keeps {Crit.Misses} misses at {Chance}");

    // Each way of going on starts from a copy, so that each is the first to meet what was loaded.
    private IEnumerable<object> Play()
    {
        yield return (Convert.ToHexString(Crit.Clone().ToBytes()), Crit.Clone().NextPpm, Dodge.Owed, Chance.Ppm, Chance.Step, Seed.Value);
        var (steady, moved, dodge) = (Crit.Clone(), Crit.Clone(), Dodge.Clone());
        for (uint tick = 0; tick < 50; tick++)
        {
            ulong bits = Seed.Bits(0, 0, tick, 0);
            yield return (steady.Roll(bits), moved.RollAt(Chance.FromPercent(3), bits), moved.Misses, dodge.Roll(Chance, bits));
        }
    }
}
