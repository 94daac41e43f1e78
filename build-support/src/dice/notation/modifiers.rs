//! Reads modifiers as they were typed, and checks their order. Their user judges what they mean.

use super::cursor::Cursor;
use super::{Comparison, Condition, End, Explosion, Refusal, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    BareReroll,
    Reroll {
        until_clear: bool,
    },
    Explode(Explosion),
    /// A floor for the lowest end, and a ceiling for the highest.
    Clamp(End),
    Keep(End),
    Drop(End),
    Successes,
    Failures,
}

/// Longer spellings come before their prefixes. The flag says whether a space may come first.
const SPELLINGS: [(&str, Action, bool); 19] = [
    ("ro", Action::Reroll { until_clear: false }, true),
    ("rr", Action::Reroll { until_clear: true }, true),
    ("r", Action::BareReroll, true),
    ("!!", Action::Explode(Explosion::Compound), false),
    ("!p", Action::Explode(Explosion::Penetrate), false),
    ("!o", Action::Explode(Explosion::Once), false),
    ("!", Action::Explode(Explosion::ExtraDice), false),
    ("xo", Action::Explode(Explosion::Once), false),
    ("x", Action::Explode(Explosion::ExtraDice), false),
    ("min", Action::Clamp(End::Lowest), true),
    ("max", Action::Clamp(End::Highest), true),
    ("kh", Action::Keep(End::Highest), true),
    ("kl", Action::Keep(End::Lowest), true),
    ("k", Action::Keep(End::Highest), true),
    ("dh", Action::Drop(End::Highest), true),
    ("dl", Action::Drop(End::Lowest), true),
    ("d", Action::Drop(End::Lowest), false),
    ("cs", Action::Successes, true),
    ("f", Action::Failures, true),
];

pub(super) struct Modifier {
    pub action: Action,
    pub spelling: &'static str,
    pub comparison: Option<Comparison>,
    pub number: Option<i64>,
    pub span: Span,
}

impl Action {
    fn order(self) -> u8 {
        match self {
            Self::BareReroll | Self::Reroll { .. } => 0,
            Self::Explode(_) => 1,
            Self::Clamp(_) => 2,
            Self::Keep(_) | Self::Drop(_) => 3,
            Self::Successes => 4,
            Self::Failures => 5,
        }
    }

    /// Whether it acts on a whole pool, and not on each die as it is rolled.
    pub fn selects(self) -> bool {
        matches!(self, Self::Keep(_) | Self::Drop(_) | Self::Successes | Self::Failures)
    }
}

/// What is left of a run of letters once the modifiers at its start are taken off.
pub(super) fn strip(mut letters: &str) -> &str {
    while let Some(rest) =
        SPELLINGS.iter().find_map(|(spelling, ..)| letters.strip_prefix(spelling))
    {
        letters = rest;
    }
    letters
}

/// Whether a run of letters is a die and its modifiers, such as `dkh`, and not a word.
pub(super) fn spells_dice(letters: &str) -> bool {
    letters.strip_prefix(['d', 'x']).is_some_and(|rest| strip(rest).is_empty())
}

/// Reads up to the first word that is not made of modifiers. Only dice can explode, so after
/// anything else `!=` is left to be an operator.
pub(super) fn read(cursor: &mut Cursor<'_>, after_dice: bool) -> Result<Vec<Modifier>, Refusal> {
    let mut modifiers = Vec::new();
    while let Some(modifier) = next(cursor, after_dice)? {
        modifiers.push(modifier);
    }
    Ok(modifiers)
}

fn next(cursor: &mut Cursor<'_>, after_dice: bool) -> Result<Option<Modifier>, Refusal> {
    let before = cursor.position;
    cursor.skip_spaces();
    let start = cursor.position;
    let is_known = matches!(strip(&cursor.peek_word()), "" | "and" | "or");
    let found = SPELLINGS.iter().find(|(spelling, action, after_space)| {
        let applies = after_dice || !matches!(action, Action::Explode(_));
        is_known && applies && (*after_space || start == before) && cursor.eat(spelling)
    });
    let Some(&(spelling, action, _)) = found else {
        cursor.position = before;
        return Ok(None);
    };
    let (comparison, number) = match action {
        Action::Keep(_) | Action::Drop(_) => (None, cursor.number()?),
        Action::Clamp(_) => (None, cursor.signed_number()?),
        Action::Explode(_) => match cursor.comparison() {
            None => (None, cursor.number()?),
            comparison => (comparison, cursor.signed_number()?),
        },
        _ => {
            cursor.skip_spaces();
            let comparison = cursor.comparison();
            cursor.skip_spaces();
            (comparison, cursor.signed_number()?)
        }
    };
    Ok(Some(Modifier { action, spelling, comparison, number, span: cursor.since(start) }))
}

pub(super) fn check_order(cursor: &Cursor<'_>, modifiers: &[Modifier]) -> Result<(), Refusal> {
    for (index, next) in modifiers.iter().enumerate().skip(1) {
        let previous = &modifiers[index - 1];
        let [first, second] = [previous, next].map(|modifier| modifier.action.order());
        let is_other_end =
            matches!(
                (previous.action, next.action),
                (Action::Clamp(_), Action::Clamp(_)) | (Action::Drop(_), Action::Drop(_))
            ) && modifiers[..index].iter().all(|earlier| earlier.action != next.action);
        if first < second || is_other_end {
            continue;
        }
        let [earlier, later] = [previous, next].map(|modifier| cursor.text(modifier.span));
        let cause = if first == second {
            format!("`{earlier}` and `{later}` are modifiers of one kind")
        } else {
            format!(
                "`{later}` is out of order after `{earlier}`, and rollers differ on what that means"
            )
        };
        let may_multiply =
            next.spelling == "x" && next.comparison.is_none() && next.number.is_some();
        let times = if may_multiply { ". To multiply, write `*`" } else { "" };
        let refusal = next.span.refusal(
            cause,
            format!("give at most one of each, in this order: reroll, explode, `min` and `max`, keep or drop, `cs`, `f`, as in `8d4ro1!!kh4`{times}"),
        );
        let both = cursor.with_spaces_before(previous.span.to(next.span));
        let swapped = (first > second && !may_multiply).then(|| both.becomes(later + &earlier));
        return Err(refusal.offer(swapped, "to apply them in that order"));
    }
    Ok(())
}

impl Modifier {
    pub fn respelt(&self, rest: impl std::fmt::Display) -> [(Span, String); 1] {
        // `!=` is refused, so an offer must not use it.
        let text = format!("{}{rest}", self.spelling);
        [self
            .span
            .becomes(text.strip_prefix("!=").map_or(text.clone(), |face| format!("x={face}")))]
    }

    pub fn condition(&self) -> Result<Condition, Refusal> {
        const USAGE: &str = "give it `>=`, `<=` or `=` and a plain number, as in `6d10cs>=8`";
        let spelling = self.spelling;
        let Some(number) = self.number else {
            return self
                .span
                .refuse(format!("`{spelling}` needs a condition with a number"), USAGE);
        };
        let strict = |sign: &str, nearest: i64| {
            let cause = format!("some rollers read `{sign}` in a modifier as `{sign}=`");
            Err(self
                .span
                .refusal(cause, USAGE)
                .offer(self.respelt(format!("{sign}={number}")), format!("to include {number}"))
                .offer(self.respelt(format!("{sign}={nearest}")), format!("to leave out {number}")))
        };
        match self.comparison {
            Some(Comparison::AtLeast) => Ok(Condition { low: number, ..Condition::ANY }),
            Some(Comparison::AtMost) => Ok(Condition { high: number, ..Condition::ANY }),
            Some(Comparison::Equal) => Ok(Condition::equal(number)),
            Some(Comparison::Above) => strict(">", number + 1),
            Some(Comparison::Below) => strict("<", number - 1),
            Some(Comparison::Unequal) => self.span.refuse("a modifier has no \"not equal\"", USAGE),
            None if matches!(self.action, Action::Reroll { .. }) => Ok(Condition::equal(number)),
            None => {
                let sign = if self.action == Action::Failures { "<=" } else { ">=" };
                let cause =
                    format!("rollers differ on what a bare number after `{spelling}` means");
                Err(self
                    .span
                    .refusal(cause, USAGE)
                    .offer(self.respelt(format!("{sign}{number}")), "for a range of faces")
                    .offer(self.respelt(format!("={number}")), "for that face alone"))
            }
        }
    }
}
