//! An entry of `[dice]` that is one roll at several levels.

use super::document::{Value, in_order, literal};
use crate::base::literal::Literal;
use crate::diagnostic::{Fault, Faults, Located};
use crate::dice::levels::Levels;

const USAGE: &str = "write it as in `fireball = { roll = \"(@level+2)d6\", level = \"1..5\" }`, under a name with no dots";

pub(super) fn count_levels(value: &Value<'_>) -> Option<usize> {
    Some(levels(value).ok()?.values.len())
}

pub(super) fn levels(value: &Value<'_>) -> Result<Levels, Faults> {
    let entries = value.get_ref().as_table().map(in_order).unwrap_or_default();
    let (rolls, parameters): (Vec<_>, Vec<_>) =
        entries.into_iter().partition(|(key, _)| key.get_ref() == "roll");
    let fault = |offset, cause| Err(Fault::new(cause, USAGE).at(offset));
    let roll = match rolls.first().map(|(_, roll)| literal(roll)) {
        None => return fault(value.span().start, "this table has no `roll`"),
        Some(Located { value: Literal::Text(roll), .. }) => roll,
        Some(other) => return Err(other.value.is_not("a roll", USAGE).at(other.offset)),
    };
    match parameters[..] {
        [] => fault(value.span().start, "this roll has no parameter"),
        [(name, values)] => {
            let Located { offset, value: values } = literal(values);
            Levels::new(&roll, name.get_ref(), &values).map_err(|fault| fault.at(offset))
        }
        [_, (second, _), ..] => fault(second.span().start, "a roll takes only one parameter"),
    }
}
