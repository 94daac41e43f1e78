// Prints the best nanoseconds for a roll of the middling list, and the items given in all.
using System;
using System.Diagnostics;
using PrdTables;

static class Program
{
    static void Main()
    {
        const ulong rolls = 200000;
        ulong items = 0;
        double best = 1e9;
        Action<Item, uint> give = (item, count) => items += count;
        for (int turn = 0; turn < 10; turn++)
        {
            var clock = Stopwatch.StartNew();
            for (ulong bits = 0; bits < rolls; bits++) Tables.Middling.Roll(bits, give);
            best = Math.Min(best, clock.Elapsed.TotalSeconds * 1e9 / rolls);
        }
        Console.WriteLine($"{best:F0} {items}");
    }
}
