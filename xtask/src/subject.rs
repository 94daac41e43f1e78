//! The `EXPR|CHANCE` argument.

use anyhow::Result;
use prd_tables::Chance;
use prd_tables_build::__private::parse_chance;

/// The chance that `text` states, or `None` if it is meant as a roll.
pub fn chance(text: &str) -> Result<Option<Chance>> {
    let is_numeric =
        text.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || "-−–.,%％".contains(c));
    if is_numeric && text.contains(['.', ',', '%', '％']) {
        Ok(Some(Chance::from_ppm(parse_chance(text)?)))
    } else {
        Ok(None)
    }
}
