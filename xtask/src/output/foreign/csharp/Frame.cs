// The rolls of prd-tables, in C# 7.0 with no dependency. Each roll takes 64 uniformly random bits, and
// allocates nothing. Arithmetic that wraps is marked, so overflow checks may be on.

// The inner `using` wins, so SerializeField is Unity's in an assembly that refers to the engine, and this
// stand-in elsewhere. No #if can tell the two apart, since Unity defines its symbols in both.
using PrdTables.Without_Unity;

namespace UnityEngine
{
}

namespace PrdTables.Without_Unity
{
    internal sealed class SerializeField : global::System.Attribute
    {
    }

    // Unity's code stripping keeps whatever has an attribute of this name. Serialisers reach such members
    // only by reflection, and without them would load a counter as 0.
    internal sealed class PreserveAttribute : global::System.Attribute
    {
    }
}

namespace PrdTables
{
    using global::UnityEngine;

    // TYPES
}
