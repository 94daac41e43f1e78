// A memory that Rust saved goes on as it does there, through each way of saving it.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json;
using My.@event;
using Newtonsoft.Json;
using Counters = System.Collections.Generic.Dictionary<string, uint>;
using JsonSerializer = System.Text.Json.JsonSerializer;

internal static class Memories
{
    internal static void Check(string file)
    {
        string[] lines = File.ReadAllLines(file);
        var web = new JsonSerializerOptions(JsonSerializerDefaults.Web);
        Check("System.Text.Json", lines, Load(lines[0]), memory => Load(JsonSerializer.Serialize(memory)));
        Check("System.Text.Json for the web", lines, Load(lines[0], web), memory => Load(JsonSerializer.Serialize(memory, web), web));
        Check("Newtonsoft", lines, JsonConvert.DeserializeObject<Counters>(lines[0]), memory => Load(JsonConvert.SerializeObject(memory)));
        Check("Unity", lines, Load(lines[0]), ThroughUnity);
    }

    private static Counters Load(string text, JsonSerializerOptions options = null) => JsonSerializer.Deserialize<Counters>(text, options);

    // SavedMemory is that of docs/languages.md. Unity loads into an object that may be in use.
    private static Counters ThroughUnity(Counters memory)
    {
        var (saved, loaded) = (new SavedMemory(), new SavedMemory());
        foreach (var counter in memory) saved.Counters.Add(counter.Key, counter.Value);
        loaded.Counters["STALE"] = 1;
        return ((SavedMemory)Unity.Load(Unity.Save(saved), loaded)).Counters;
    }

    private static void Check(string library, string[] lines, Counters memory, Func<Counters, Counters> saveAndLoad)
    {
        var given = new List<string>();
        for (ulong bits = 20; bits < 60; bits++)
        {
            Tables.Players[bits % 10].Roll(memory, bits, (item, count) => given.Add(item.Name()));
            memory = saveAndLoad(memory);
        }
        Program.Require(given.SequenceEqual(JsonSerializer.Deserialize<string[]>(lines[1])), $"{library} goes on with Rust's rolls");
        Program.Require(memory.ToHashSet().SetEquals(Load(lines[2])), $"{library} ends with Rust's memory");
    }
}
