//! The parsed TOML, in which every key and value knows its offset.

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use crate::base::literal::Literal;
use crate::diagnostic::{Fault, Located};

pub(super) type Key<'a> = Spanned<DeString<'a>>;
pub(super) type Value<'a> = Spanned<DeValue<'a>>;

pub(super) fn literal(value: &Value<'_>) -> Located<Literal> {
    let literal = match value.get_ref() {
        DeValue::String(text) => Literal::Text(text.to_string()),
        DeValue::Integer(integer) if integer.radix() == 10 => {
            Literal::Number(integer.as_str().to_owned())
        }
        DeValue::Integer(integer) => u128::from_str_radix(integer.as_str(), integer.radix())
            .map_or(Literal::Other("huge integer"), |number| Literal::Number(number.to_string())),
        DeValue::Float(float) if float.as_str().ends_with(['f', 'n']) => {
            Literal::Other("infinity or NaN")
        }
        DeValue::Float(float) => Literal::Number(float.as_str().to_owned()),
        DeValue::Array(items) => Literal::List(items.iter().map(literal).collect()),
        other => Literal::Other(other.type_str()),
    };
    Located { offset: value.span().start, value: literal }
}

/// Those of a list, or else the value alone.
pub(super) fn items<'v, 'a>(value: &'v Value<'a>) -> &'v [Value<'a>] {
    value.get_ref().as_array().map_or(std::slice::from_ref(value), |list| &list[..])
}

pub(super) fn in_order<'t, 'a>(table: &'t DeTable<'a>) -> Vec<(&'t Key<'a>, &'t Value<'a>)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}

pub(super) fn not_text(value: &DeValue<'_>, wanted: &str, example: &str) -> Fault {
    let dots = if value.is_table() { ", under a name with no dots" } else { "" };
    Fault::new(
        format!("this {} is not a {wanted}", value.type_str()),
        format!("write a {wanted} in quotes, such as \"{example}\", or a flat list of them{dots}"),
    )
}

/// The text of a name. An item's number needs no quotes.
pub(super) fn item_name<'v>(item: &'v Value<'_>) -> Option<&'v str> {
    match item.get_ref() {
        DeValue::String(text) => Some(text.trim()),
        DeValue::Integer(number) if number.radix() == 10 => Some(number.as_str()),
        _ => None,
    }
}

pub(super) fn switch(value: &Value<'_>) -> Result<bool, Fault> {
    let help = "write `true` or `false`, with no quotes";
    value.get_ref().as_bool().ok_or_else(|| literal(value).value.is_not("true or false", help))
}

/// Whether a switch at the top of the config is on.
pub(super) fn is_on(root: &DeTable<'_>, key: &str) -> bool {
    root.get(key).and_then(|value| value.get_ref().as_bool()) == Some(true)
}
