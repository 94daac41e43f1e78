//! The JSON for peers in other languages. `docs/porting.md` specifies it.
//!
//! It is laid out here, not by a pretty-printer, to keep each row on one line of a diff.

use prd_tables::Chance;
use prd_tables_build::__private::{Analysis, Contents, Named, rows};

use crate::layout::joined;

/// The start of the file. `gen` knows its own files by it, so it never changes.
pub const HEADER: &str = "{\n  \"generator\": \"prd-tables gen\",";
const FORMAT: u32 = 1;

pub fn render(contents: &Contents) -> String {
    let mut fields = vec![
        format!("\"format\": {FORMAT}"),
        format!("\"digest\": \"{}\"", contents.digest()),
        section("chances", &contents.chances, |&ppm| chance(Chance::from_ppm(ppm))),
        section("dice", &contents.dice, dice),
    ];
    if contents.standard {
        let percents = (0..=100).map(|percent| chance(Chance::from_percent(percent)));
        fields.push(format!("\"percents\": {}", block('[', percents, ']')));
    }
    format!("{HEADER}\n  {}\n}}\n", fields.join(",\n").replace('\n', "\n  "))
}

fn section<T>(key: &str, tables: &[Named<T>], render: impl Fn(&T) -> String) -> String {
    let entries = tables.iter().map(|Named { name, is_list, items }| {
        let value =
            if *is_list { block('[', items.iter().map(&render), ']') } else { render(&items[0]) };
        format!("\"{name}\": {value}")
    });
    format!("\"{key}\": {}", block('{', entries, '}'))
}

fn chance(chance: Chance) -> String {
    format!("{{ \"ppm\": {}, \"step\": \"{}\" }}", chance.ppm(), chance.step())
}

fn dice(analysis: &Analysis) -> String {
    let rows = rows(&analysis.table);
    let rollable = rows
        .last_bits
        .iter()
        .enumerate()
        .filter(|&(row, last)| rows.last_bits[..row].last() != Some(last));
    let pairs = rollable.map(|(row, last)| format!("[{}, \"{last}\"]", rows.total(row)));
    let fields = [
        format!("\"roll\": {}", serde_json::json!(analysis.roll)),
        format!("\"digest\": \"{}\"", analysis.table.digest()),
        format!("\"pairs\": {}", block('[', pairs, ']')),
    ];
    block('{', fields.into_iter(), '}')
}

fn block(open: char, lines: impl Iterator<Item = String>, close: char) -> String {
    match joined(lines, ",\n") {
        body if body.is_empty() => format!("{open}{close}"),
        body => format!("{open}\n  {}\n{close}", body.replace('\n', "\n  ")),
    }
}
