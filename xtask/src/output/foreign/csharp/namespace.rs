//! The config's namespace, as C# must have it.

use prd_tables_build::__tool::Config;

use super::runtime;
use crate::render::joined;

/// Only a namespace can be one, since every other name has a capital.
const KEYWORDS: &str = "abstract as base bool break byte case catch char checked class const continue decimal \
    default delegate do double else enum event explicit extern false finally fixed float for foreach goto if \
    implicit in int interface internal is lock long namespace new null object operator out override params \
    private protected public readonly ref return sbyte sealed short sizeof stackalloc static string struct \
    switch this throw true try typeof uint ulong unchecked unsafe ushort using virtual void volatile while";

pub fn spell(config: &Config, warnings: &mut Vec<String>) -> String {
    let mut name = config.namespace.clone().unwrap_or_else(|| runtime::NAMESPACE.to_owned());
    if let Some(hidden) = hidden_type(&name, config) {
        let moved = name.replacen("System", "System_", 1);
        warnings.push(format!(
            "in C#, the namespace is {moved}, since {name} would hide {hidden}\n\
             help: choose a `namespace` outside System"
        ));
        name = moved;
    }
    let escaped = |part: &str| {
        let is_keyword = KEYWORDS.split(' ').any(|word| word == part);
        format!("{}{part}", if is_keyword { "@" } else { "" })
    };
    joined(name.split('.').map(escaped), ".")
}

/// A type that the runtime needs, and whose place this namespace or one of its enums would take.
fn hidden_type(namespace: &str, config: &Config) -> Option<&'static str> {
    runtime::SYSTEM_TYPES.into_iter().find(|needed| {
        let is_within =
            |inner: &str, outer: &str| format!("{inner}.").starts_with(&format!("{outer}."));
        is_within(namespace, needed)
            || config
                .enums
                .iter()
                .any(|group| is_within(needed, &format!("{namespace}.{}", group.name)))
    })
}
