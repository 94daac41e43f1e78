//! A row's `count`: a whole number, a range or a roll.

use std::collections::HashMap;

use crate::base::limits::{MAX_TABLES, past_the_limit};
use crate::base::literal::Literal;
use crate::config::reader::Reader;
use crate::diagnostic::{Fault, Faults, Located, quoted};
use crate::dice::table::{Analysis, DiceTable};
use crate::kinds::drops::Count;

const USAGE: &str = "write a whole number, a range such as \"3..12\", or a roll such as \"2d6\"";

/// The rolls among a group's counts. Each is solved once.
#[derive(Default)]
pub(super) struct Counts {
    pub tables: Vec<DiceTable>,
    /// By their text, with their doubts.
    solved: HashMap<String, (Count, Vec<Fault>)>,
    is_full: bool,
}

impl Reader<'_> {
    pub(super) fn count(
        &mut self,
        written: &Located<Literal>,
        counts: &mut Counts,
    ) -> Result<Count, Faults> {
        let offset = written.offset;
        let roll = match form(&written.value).map_err(|fault| fault.at(offset))? {
            Form::Range(low, high) => return Ok(Count::Range(low, high)),
            Form::Roll(roll) => roll,
        };
        if let Some((count, doubts)) = counts.solved.get(roll) {
            doubts.iter().for_each(|doubt| self.doubt(offset, doubt.clone()));
            return Ok(*count);
        }
        if counts.is_full {
            return Err(Faults::default());
        }
        let Analysis { table, mut doubts, .. } = self.checked_roll(offset, roll)?;
        if table.max() == 0 && doubts.is_empty() {
            doubts.push(always_0(roll));
            self.doubt(offset, always_0(roll));
        }
        let count = counts.add(roll, table).map_err(|fault| fault.at(offset))?;
        counts.solved.insert(roll.to_owned(), (count, doubts));
        Ok(count)
    }
}

fn always_0(roll: &str) -> Fault {
    Fault::new(
        format!("the count {} is always 0, since a roll has only whole totals", quoted(roll)),
        "for a row that drops now and then, give it a `chance`. For one that never does, write `count = 0`",
    )
}

impl Counts {
    fn add(&mut self, roll: &str, table: DiceTable) -> Result<Count, Fault> {
        let (Ok(low), Ok(high)) = (table.min().try_into(), table.max().try_into()) else {
            return Err(Fault::new(
                format!("the count {} can be negative, down to {}", quoted(roll), table.min()),
                format!("write {}", quoted(&format!("max({roll},0)"))),
            ));
        };
        // So that `d6` rolls as `1..6` does.
        let is_even = table.pmf().iter().all(|&chance| chance == table.pmf()[0]);
        if low == high || (is_even && table.stride() == 1) {
            return Ok(Count::Range(low, high));
        }
        self.is_full = self.tables.len() == MAX_TABLES;
        if self.is_full {
            return Err(past_the_limit("10,000 different rolls in the counts of one group"));
        }
        self.tables.push(table);
        Ok(Count::Dice(self.tables.len() - 1))
    }
}

enum Form<'t> {
    Range(u32, u32),
    Roll(&'t str),
}

fn form(written: &Literal) -> Result<Form<'_>, Fault> {
    let (Literal::Text(text) | Literal::Number(text)) = written else {
        let help = if matches!(written, Literal::Other("datetime")) {
            "write a range in quotes, such as \"3..12\""
        } else {
            USAGE
        };
        return Err(written.is_not("a count", help));
    };
    let text = text.trim();
    let refuse = |problem: &str, help: &str| {
        Err(Fault::new(format!("the count {} {problem}", quoted(text)), help))
    };
    let whole =
        written.number().filter(|number| (&number.numerator % &number.denominator).bits() == 0);
    let digits =
        whole.map_or(text.to_owned(), |number| (number.numerator / number.denominator).to_string());
    let ends =
        ["..=", "..", "…", "-", "–", "—"].into_iter().find_map(|sign| digits.split_once(sign));
    let [low, high] = <[&str; 2]>::from(ends.unwrap_or((&digits, &digits))).map(str::trim);
    let is_number = |end: &str| !end.is_empty() && end.bytes().all(|byte| byte.is_ascii_digit());
    if is_number(low) && is_number(high) {
        return match (low.parse::<i32>(), high.parse::<i32>()) {
            (Ok(low), Ok(high)) if low <= high => {
                Ok(Form::Range(low.unsigned_abs(), high.unsigned_abs()))
            }
            (Ok(low), Ok(high)) => refuse("runs backwards", &format!("write \"{high}..{low}\"")),
            _ => refuse("is past the limit of 2,147,483,647", "lower it"),
        };
    }
    let bare = text.trim_matches(['x', 'X', '×', ' ']);
    let ungrouped = text.replace([',', '.', ' ', '\u{a0}', '\u{202f}'], "");
    let is_grouped =
        text.split([',', '.', ' ', '\u{a0}', '\u{202f}']).skip(1).all(|group| group.len() == 3);
    if is_a_roll(text) {
        Ok(Form::Roll(text))
    } else if is_number(bare) {
        refuse("is not a number, and in a roll `x` is an exploding die", &format!("write {bare}"))
    } else if is_number(&ungrouped) && is_grouped {
        refuse("has a separator", &format!("write {ungrouped}, if that marks thousands"))
    } else if text.starts_with(['-', '−', '–']) {
        refuse("is negative", "write 0 or more")
    } else if text.split(['-', '/']).filter(|part| is_number(part)).count() == 3 {
        refuse(
            "is a date, as a spreadsheet makes of a range",
            "write a range with dots, such as \"3..12\"",
        )
    } else {
        refuse("is not a whole number, a range or a roll with a `d` in it", USAGE)
    }
}

/// Whether a `d` stands apart from any word, or it calls a function such as `binom`.
fn is_a_roll(text: &str) -> bool {
    let is_die = |word: &str| word.eq_ignore_ascii_case("d") || word.eq_ignore_ascii_case("df");
    let words = |text| str::split(text, |c: char| !c.is_alphabetic());
    words(text).any(is_die)
        || text.split_once('(').is_some_and(|(before, _)| words(before).any(|word| word.len() > 1))
}
