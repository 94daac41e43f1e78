//! Keep, drop and count, which dice terms and pools share.

use super::cursor;
use super::modifiers::{Action, Modifier};
use super::{End, Keep, Refusal, Selection, Successes};

/// Takes the modifiers that select, in order, from among `size` rolls if that is not rolled.
pub(super) fn read(modifiers: &[Modifier], size: Option<u64>) -> Result<Selection, Refusal> {
    let mut selection = Selection::SUM;
    for modifier in modifiers {
        match modifier.action {
            Action::Keep(end) => selection.keep = Some(Keep::Best(end, number(modifier)?)),
            Action::Drop(end) => {
                let (mut lowest, mut highest) = match selection.keep {
                    Some(Keep::Drop { lowest, highest }) => (lowest, highest),
                    _ => (0, 0),
                };
                *if end == End::Lowest { &mut lowest } else { &mut highest } = number(modifier)?;
                selection.keep = Some(Keep::Drop { lowest, highest });
            }
            Action::Successes => {
                selection.successes =
                    Some(Successes { success: modifier.condition()?, failure: None });
            }
            Action::Failures => match &mut selection.successes {
                Some(successes) => successes.failure = Some(modifier.condition()?),
                None => {
                    return modifier.span.refuse(
                        "`f` subtracts from a count of successes",
                        "put `cs` first, as in `6d10cs>=7f=1`",
                    );
                }
            },
            _ => {}
        }
        if selection.ranks(size.unwrap_or(u64::MAX).max(1)).is_empty() {
            return modifier.span.refuse("every die is dropped", "keep at least one die");
        }
    }
    Ok(selection)
}

fn number(modifier: &Modifier) -> Result<u32, Refusal> {
    let Modifier { span, spelling, .. } = *modifier;
    match modifier.number {
        Some(number) => cursor::count(number, span),
        None if spelling.len() == 2 => Ok(1),
        None => Err(span
            .refusal(
                format!("`{spelling}` needs a number of dice"),
                format!("write it as in `4d6{spelling}1`"),
            )
            .offer(modifier.respelt(1), "for one die")),
    }
}
