// Saves and loads each type through both JSON libraries.
using System;
using System.IO;
using My.@event;
using Newtonsoft.Json;

internal static class Json
{
    // As Tables.cs wrote it when it had no setters.
    private const string OldPrd = @"{""Chance"":{""Ppm"":175000,""Step"":398833580699199712,""GuaranteedBy"":24},""Misses"":3,""NextPpm"":172966}";

    private static string stored;

    internal static void Check(string fixtures)
    {
        stored = File.ReadAllText($"{fixtures}/seeds-as-text/csharp.json");
        Check("System.Text.Json", game => System.Text.Json.JsonSerializer.Serialize(game), (text, type) => System.Text.Json.JsonSerializer.Deserialize(text, type));
        Check("Newtonsoft", game => JsonConvert.SerializeObject(game), JsonConvert.DeserializeObject);
        var web = new System.Text.Json.JsonSerializerOptions(System.Text.Json.JsonSerializerDefaults.Web);
        Check("System.Text.Json for the web", game => System.Text.Json.JsonSerializer.Serialize(game, web), (text, type) => System.Text.Json.JsonSerializer.Deserialize(text, type, web));
    }

    private static void Check(string library, Func<Game, string> save, Func<string, Type, object> load)
    {
        foreach (Game game in Game.Samples()) game.MustPlayAs((Game)load(save(game), typeof(Game)), library);
        foreach (string text in new[] { OldPrd, @"{""Misses"":3,""Chance"":{""Ppm"":175000}}" })
        {
            var counter = (Prd)load(text, typeof(Prd));
            Program.Require(counter.Chance.Ppm == 175000 && counter.Misses == 3, $"{library} loads {text}");
        }

        T Load<T>(string text) => (T)load(text, typeof(T));

        Game sorted = Load<Game>(@"{""Crit"":{""Misses"":9000,""Chance"":{""Ppm"":1}}}");
        Program.Require(sorted.Crit.Misses == 9000, $"{library} loads keys in any order into a counter that cannot hold those misses yet");
        Game old = Load<Game>(stored);
        Program.Require((old.Crit.Chance.Ppm, old.Crit.Misses, old.Dodge.Owed, old.Chance.Ppm, old.Seed.Value) == (175000, 3, -650000, 6000, ulong.MaxValue), $"{library} loads the stored game");
        Program.Require(Load<Seed>(@"{""Value"":42}").Value == 42, $"{library} loads a seed that has no text");
        Program.Require(Load<Seed>(@"{""Value"":9007199254740992,""Text"":""9007199254740993""}").Value == 9007199254740993, $"{library} loads a seed that JavaScript has read");
        Program.Require(save(old).Contains(@"""18446744073709551615"""), $"{library} saves a seed as text");

        // What Rust and TypeScript save must not load as something else.
        void LoadsOrThrows<T>(string text, Func<T, bool> isRight, bool mustLoad = false)
        {
            bool holds;
            try
            {
                holds = isRight(Load<T>(text));
            }
            catch (Exception)
            {
                holds = !mustLoad;
            }
            Program.Require(holds, $"{library} loads {text} rightly or not at all");
        }
        LoadsOrThrows<Prd>(@"{""ppm"":175000,""misses"":3}", counter => counter.Chance.Ppm == 175000 && counter.Misses == 3, library == "Newtonsoft");
        LoadsOrThrows<Game>(@"{""Crit"":{""misses"":0,""ppm"":175000}}", game => game.Crit.Chance.Ppm == 175000 && game.Crit.Misses == 0);
        LoadsOrThrows<Quota>(@"{""balance"":-650000}", quota => quota.Owed == -650000, true);
        LoadsOrThrows<Quota>("-650000", quota => quota.Owed == -650000);
        LoadsOrThrows<Chance>("175000", chance => chance.Ppm == 175000);
        LoadsOrThrows<Seed>(@"""42""", seed => seed.Value == 42);
        LoadsOrThrows<Seed>("42", seed => seed.Value == 42);

        void Refuses<T>(string text)
        {
            try
            {
                load(text, typeof(T));
            }
            catch (Exception error) when (error.GetBaseException() is ArgumentOutOfRangeException)
            {
                return;
            }
            Program.Require(false, $"{library} refuses {text}");
        }
        Refuses<Chance>(@"{""Ppm"":1000001}");
        Refuses<Prd>(@"{""Chance"":{""Ppm"":500000},""Misses"":4}");
        Refuses<Prd>(@"{""Misses"":1}");
        Refuses<Quota>(@"{""Owed"":1000000}");
        Refuses<Quota>(@"{""Owed"":-1000000}");
    }
}
