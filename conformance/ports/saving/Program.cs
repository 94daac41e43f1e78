// Fails unless every way of saving gives back what was saved.
using System;

internal static class Program
{
    internal static void Require(bool holds, string claim)
    {
        if (holds) return;
        Console.Error.WriteLine($"It is not so that {claim}");
        Environment.Exit(1);
    }

    private static void Main(string[] arguments)
    {
        Json.Check(arguments[0]);
        Unity.Check();
        Memories.Check(arguments[1]);
    }
}
