// Unity is not run. This follows its manual's rules for saving fields, and Burst's for types and statics.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using My.@event;

namespace UnityEngine
{
    public sealed class SerializeField : Attribute
    {
    }

    public interface ISerializationCallbackReceiver
    {
        void OnBeforeSerialize();
        void OnAfterDeserialize();
    }
}

internal static class Unity
{
    private const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic;

    internal static void Check()
    {
        foreach (Game game in Game.Samples()) game.MustPlayAs((Game)Load(Save(game), new Game()), "Unity");

        // The Inspector can write any number, and no setter sees it.
        var counter = (Prd)Load(Fields(("chance", Fields(("ppm", 500000u))), ("misses", ulong.MaxValue)), new Prd());
        Program.Require(counter.Clone().Roll(ulong.MaxValue) && counter.Misses == 3, "too many misses count as the most");
        Program.Require(((Chance)Load(Fields(("ppm", uint.MaxValue)), new Chance())).Equals(Chance.FromPercent(100)), "too many ppm count as 100%");
        Program.Require(((Quota)Load(Fields(("owed", int.MinValue)), new Quota())).Owed == -999999, "too much owed counts as the most");

        foreach (Type type in new[] { typeof(Seed), typeof(Chance), typeof(Prd), typeof(Quota) })
        {
            IEnumerable<MemberInfo> reflected = type.GetProperties().Where(property => property.CanWrite).Concat<MemberInfo>(type.IsClass ? type.GetConstructors() : new MemberInfo[0])
                .Concat(type.GetMethods(Any | BindingFlags.Instance).Where(method => Has(method, "OnDeserializ")));
            foreach (MemberInfo member in reflected) Program.Require(Has(member, "PreserveAttribute"), $"code stripping keeps {member} of {type}");
        }

        foreach (Type type in new[] { typeof(Seed), typeof(Chance), typeof(Uniform), typeof(Arithmetic) })
        {
            Program.Require(type.GetFields(Any | BindingFlags.Instance).All(field => field.FieldType.IsPrimitive), $"Burst can hold a {type}");
            Program.Require(type.GetFields(Any | BindingFlags.Static).All(SuitsBurst), $"Burst can read the statics of {type}");
        }
    }

    private static bool Has(MemberInfo member, string attribute) => member.CustomAttributes.Any(each => each.AttributeType.Name.StartsWith(attribute));

    private static bool SuitsBurst(FieldInfo field) =>
        (field.IsLiteral || field.IsInitOnly) && (field.FieldType.GetElementType() ?? field.FieldType).IsPrimitive;

    private static Dictionary<string, object> Fields(params (string Name, object Value)[] fields) =>
        fields.ToDictionary(field => field.Name, field => field.Value);

    private static IEnumerable<FieldInfo> Saved(Type type) =>
        type.GetFields(Any | BindingFlags.Instance).Where(field =>
            (field.IsPublic || field.IsDefined(typeof(UnityEngine.SerializeField)))
            && !field.IsInitOnly
            && !field.IsDefined(typeof(NonSerializedAttribute))
            && (IsPlain(field.FieldType) || (!field.FieldType.IsGenericType && field.FieldType.IsDefined(typeof(SerializableAttribute)))));

    private static bool IsPlain(Type type) => type.IsPrimitive || type == typeof(string) || (type.IsArray && IsPlain(type.GetElementType()));

    internal static object Save(object value)
    {
        if (IsPlain(value.GetType())) return value;
        (value as UnityEngine.ISerializationCallbackReceiver)?.OnBeforeSerialize();
        return Saved(value.GetType()).ToDictionary(field => field.Name, field => Save(field.GetValue(value)));
    }

    internal static object Load(object saved, object into)
    {
        if (!(saved is Dictionary<string, object> fields)) return saved;
        foreach (FieldInfo field in Saved(into.GetType())) field.SetValue(into, Load(fields[field.Name], field.GetValue(into)));
        (into as UnityEngine.ISerializationCallbackReceiver)?.OnAfterDeserialize();
        return into;
    }
}
