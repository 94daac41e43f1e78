//! Tells a row that adds up those above from a row of a list.

use prd_tables_build::__tool::{Fault, is_spelling_of, quoted};

use super::cells;
use super::records::Record;
use super::row::Sheet;
use crate::commands::import::list::Row;

const LABELS: &str = "total totals sum subtotal grandtotal totalweight totalchance summe gesamt somme \
    suma summa totale totaal итого всего 合计 合計 합계";
const KEYS: [&str; 2] = ["chance", "weight"];
/// Percentages are shown rounded, so three of 33% may have a total of 100%.
const ROUNDING: f64 = 0.011;

/// The chances and the weights of some rows, added up.
#[derive(Clone, Copy, Default)]
pub struct Sum {
    figures: [f64; 2],
    rows: usize,
    has_nothing: bool,
}

impl Sum {
    pub fn add(&mut self, row: &Row, out_of: Option<u64>) {
        let figures = KEYS.map(|key| cells::figure(&row.get(key)?.value, out_of));
        self.figures = [0, 1].map(|index| self.figures[index] + figures[index].unwrap_or(0.0));
        self.rows += usize::from(figures != [None; 2]);
        self.has_nothing |= row.get("item").is_none();
    }
}

pub enum Verdict {
    Row,
    Total,
    Doubt(Fault),
}

/// `Total:` is one, and so is the `dragon Total` that Excel writes under the rows of `dragon`.
pub fn is_label(cell: &str, list: &str) -> bool {
    let cell = cell.trim_end_matches([':', ' ']).to_lowercase();
    let of_list = cell.strip_suffix(" total").or_else(|| cell.strip_prefix("total "));
    let word = cell.replace([' ', '-'], "");
    LABELS.split(' ').any(|label| label == word)
        || of_list.is_some_and(|name| is_spelling_of(name, list))
}

/// `label` is the row's word for a total, if it has one. `sums` are those that it may give.
pub fn judge(record: &Record, label: Option<&str>, sums: &[Sum], sheet: &Sheet<'_>) -> Verdict {
    let Sheet { headings, style, .. } = sheet;
    let values = KEYS.map(|key| {
        let column = headings.column(key)?;
        cells::odds(&record.cell(column), false, headings.out_of(column), *style).ok()?
    });
    let figures =
        values.each_ref().map(|value| cells::figure(value.as_ref()?, headings.args.out_of));
    let is_percent = values.iter().flatten().any(|value| value.contains('%'));
    let is_given = |sum: &&Sum| {
        let is_near = |(figure, sum): (&Option<f64>, f64)| {
            let is_rounded = is_percent || (label.is_some() && sum.fract() != 0.0);
            let slack = sum * if is_rounded { ROUNDING } else { 1e-9 };
            figure.is_none_or(|figure| (figure - sum).abs() <= slack)
        };
        // One row and as much of nothing is a coin's toss.
        let least = if label.is_some() { 1 } else { 2 };
        figures != [None; 2] && sum.rows >= least && figures.iter().zip(sum.figures).all(is_near)
    };
    match (label, sums.iter().find(is_given), figures) {
        (None, None, _) => Verdict::Row,
        (Some(label), None, _) => Verdict::Doubt(Fault::new(
            format!("{} is not the sum of the rows above, so it may be a name", quoted(label)),
            "if it is a total, mend it or remove its row",
        )),
        // With no label, a weight alone is also how a sheet says "nothing".
        (None, Some(sum), [None, Some(weight)]) if !sum.has_nothing => {
            let has_count =
                ["count", "min"].iter().any(|key| !headings.cell(record, key).is_empty());
            let is_whole = [1.0, 1e2, 1e3, 1e4, 1e5, 1e6].contains(&weight);
            match (is_whole || has_count, is_percent) {
                (true, _) => Verdict::Total,
                (false, true) => Verdict::Row,
                (false, false) => Verdict::Doubt(Fault::new(
                    "this row has no item, and its weight is the sum of those above",
                    "write `Total` here if it adds them up, or `Nothing` if it is the weight of no item",
                )),
            }
        }
        _ => Verdict::Total,
    }
}
