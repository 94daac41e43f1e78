//! The runtime's source files, joined into one.

use crate::output::foreign::scope::Theirs;
use crate::output::foreign::text::source;
use crate::render::joined;

/// The one that the source files are written in.
pub const NAMESPACE: &str = "PrdTables";

const FRAME: &str = include_str!("Frame.cs");
const TYPES: [&str; 19] = [
    include_str!("Arithmetic.cs"),
    include_str!("Seed.cs"),
    include_str!("Uniform.cs"),
    include_str!("Chance.cs"),
    include_str!("Prd.cs"),
    include_str!("Quota.cs"),
    include_str!("Picks.cs"),
    include_str!("Dice.cs"),
    include_str!("Pity.cs"),
    include_str!("Loot.cs"),
    include_str!("DropRule.cs"),
    include_str!("DropGroup.cs"),
    include_str!("DropPlayer.cs"),
    include_str!("TakenRows.cs"),
    include_str!("DropRoller.cs"),
    include_str!("PlayerList.cs"),
    include_str!("DropList.cs"),
    include_str!("ByLevel.cs"),
    include_str!("NewList.cs"),
];

/// What the runtime names from .NET. A generic type is here only for its namespace's sake.
pub const SYSTEM_TYPES: [&str; 11] = [
    "System.ArgumentOutOfRangeException",
    "System.Array",
    "System.Attribute",
    "System.Collections.Generic.IDictionary`2",
    "System.Collections.Generic.IReadOnlyList`1",
    "System.Globalization.CultureInfo",
    "System.NonSerializedAttribute",
    "System.NotSupportedException",
    "System.Runtime.Serialization.OnDeserializedAttribute",
    "System.Runtime.Serialization.StreamingContext",
    "System.SerializableAttribute",
];

/// The types that give way to an enum. The others have a `_` or a type parameter, so cannot clash.
const NAMES: &str = "Arithmetic Chance Dice Pity Prd Quota Seed Uniform";
const UNITY_FIELD: &str = "SerializeField";

pub fn within(namespace: &str, theirs: &Theirs) -> String {
    // Saves hold the name of a counter's property, so only its type gives way.
    let mut types = theirs
        .rename(&joined(TYPES.map(body), "\n"), NAMES)
        .replace("public Chance_ Chance_", "public Chance_ Chance");
    // The config's own name would hide both Unity's attribute and the stand-in.
    if theirs.0.contains(UNITY_FIELD) || namespace.split('.').any(|name| name == UNITY_FIELD) {
        let in_full =
            format!("#if UNITY_5_3_OR_NEWER\n[global::UnityEngine.{UNITY_FIELD}]\n#endif");
        types = types.replace(&format!("[{UNITY_FIELD}]"), &in_full);
    }
    source(FRAME).replace(NAMESPACE, namespace).replace("    // TYPES\n", &types)
}

/// What a file holds inside its namespace.
fn body(file: &str) -> String {
    let file = source(file);
    let inside = file
        .strip_prefix(&format!("namespace {NAMESPACE}\n{{\n"))
        .and_then(|rest| rest.strip_suffix("}\n"));
    inside.expect("each file is one namespace").to_owned()
}
