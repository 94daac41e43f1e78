// Saves and loads each type through both JSON libraries, with their default settings.
using System;
using My.@event;
using Newtonsoft.Json;

internal static class Json
{
    // As Tables.cs wrote it when it had no setters.
    private const string OldPrd = @"{""Chance"":{""Ppm"":175000,""Step"":398833580699199712,""GuaranteedBy"":24},""Misses"":3,""NextPpm"":172966}";

    internal static void Check()
    {
        Check("System.Text.Json", game => System.Text.Json.JsonSerializer.Serialize(game), (text, type) => System.Text.Json.JsonSerializer.Deserialize(text, type));
        Check("Newtonsoft", game => JsonConvert.SerializeObject(game), JsonConvert.DeserializeObject);
    }

    private static void Check(string library, Func<Game, string> save, Func<string, Type, object> load)
    {
        foreach (Game game in Game.Samples()) game.MustPlayAs((Game)load(save(game), typeof(Game)), library);
        foreach (string text in new[] { OldPrd, @"{""Misses"":3,""Chance"":{""Ppm"":175000}}" })
        {
            var counter = (Prd)load(text, typeof(Prd));
            Program.Require(counter.Chance.Ppm == 175000 && counter.Misses == 3, $"{library} loads {text}");
        }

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
