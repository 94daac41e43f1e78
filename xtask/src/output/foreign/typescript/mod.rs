//! One ES module.

mod runtime;

use anyhow::Result;
use prd_tables_build::__tool::{Config, DropGroup, Layout, Outcomes, SOURCE_HEADER};

use super::flat;
use super::literal::utf16;
use super::lower::{Arguments, Constant, DIGEST_ABOUT, OUTCOMES_ABOUT, Value, dice, lower, pity};
use super::scope::{Scope, Theirs, check};
use super::text::{stacked, wide, wrapped};

const INDENT: &str = "  ";
/// The types that the runtime declares.
const TYPES: &str = "ByLevel Chance Dice DropGroup DropList DropPlayer DropRoller DropRows DropStart \
    Loot Memory Pity PlayerList Prd Quota Seed";

pub fn render(config: &Config) -> Result<String> {
    let mut types = Scope::new("TypeScript", ["Uint8Array"]);
    let theirs = &Theirs::enums(config);
    let mut text = format!(
        "{SOURCE_HEADER}\n\n{}\n/** {DIGEST_ABOUT} */\nexport const TABLES_DIGEST: bigint = {};\n",
        theirs.rename(&runtime::whole(), TYPES),
        wide(config.digest(), "n")
    );
    for group in &config.enums {
        let names: String = group
            .variants
            .iter()
            .map(|outcome| format!("\n{INDENT}| {}", utf16(&outcome.name)))
            .collect();
        let name = types.claim_enum(group.name.clone(), group);
        text += &format!("\n/** {OUTCOMES_ABOUT} */\nexport type {name} ={names};\n");
    }
    text.extend(config.drop_groups.iter().map(|group| drop_group(group, theirs)));
    for Constant { entry, about, values } in lower(config) {
        let (kinds, mut items): (Vec<_>, Vec<_>) =
            values.iter().map(|value| expression(value, theirs)).unzip();
        let (kind, value) = if entry.is_list {
            let lines = stacked(&items, INDENT);
            (format!("readonly {}[]", kinds[0]), format!("[{lines}]"))
        } else {
            (kinds[0].clone(), items.remove(0))
        };
        text += &format!("\n/** {about} */\nexport const {}: {kind} = {value};\n", entry.name);
    }
    check([types])?;
    Ok(text)
}

/// The lower case keeps it apart from every table's name.
fn group_name(group: &Outcomes) -> String {
    format!("dropsOf{}", group.name)
}

fn drop_group(group: &DropGroup, theirs: &Theirs) -> String {
    let (layout, outcomes) = (Layout::new(group), &group.outcomes);
    let counts: Vec<String> =
        group.counts.iter().map(|count| new(&theirs.ours("Dice"), &dice(count)).1).collect();
    let curves: Vec<String> =
        group.curves.iter().map(|curve| new(&theirs.ours("Pity"), &pity(curve)).1).collect();
    let arrays = [
        ("items", wrapped(outcomes.variants.iter().map(|item| utf16(&item.name)), INDENT)),
        ("lists", flat::lists(&layout, ["", ""], INDENT)),
        ("rows", flat::rows(&layout, ["", ""], INDENT)),
        ("thresholds", flat::thresholds(&layout, "n", INDENT)),
        ("counts", stacked(&counts, INDENT)),
        ("rules", flat::rules(&layout, ["", ""], INDENT)),
        ("resets", flat::resets(&layout, INDENT)),
        ("curves", stacked(&curves, INDENT)),
        ("counters", wrapped(group.counters.iter().map(|name| utf16(name)), INDENT)),
    ];
    let fields = stacked(&arrays.map(|(key, items)| format!("{key}: [{items}]")), INDENT);
    let (name, kind) = (group_name(outcomes), theirs.ours("DropGroup"));
    format!("\nconst {name}: {kind}<{}> = {{{fields}}};\n", outcomes.name)
}

fn new(kind: &str, arguments: &Arguments<'_>) -> (String, String) {
    let (numbers, array) = (arguments.numbers("n"), arguments.array("n", INDENT));
    (kind.to_owned(), format!("new {kind}({numbers}, [{array}])"))
}

/// Its type, and the expression.
fn expression(value: &Value<'_>, theirs: &Theirs) -> (String, String) {
    match value {
        Value::Chance(chance) => {
            let kind = theirs.ours("Chance");
            let expression = format!("{kind}.fromPpm({})", chance.ppm());
            (kind, expression)
        }
        Value::Dice(arguments) => new(&theirs.ours("Dice"), arguments),
        Value::Pity(arguments) => new(&theirs.ours("Pity"), arguments),
        Value::Drops { group, digest, index, sort } => {
            let (list, digest) = (theirs.ours(sort.list()), wide(*digest, "n"));
            let kind = format!("{list}<{}>", group.name);
            let place = format!("group: {}, index: {index}", group_name(group));
            if sort.is_by_level {
                let by_level = theirs.ours("ByLevel");
                let at = format!("(digest, level) => new {list}({{ digest, {place}, level }})");
                (format!("{by_level}<{kind}>"), format!("new {by_level}({digest}, {at})"))
            } else {
                (kind, format!("new {list}({{ digest: {digest}, {place} }})"))
            }
        }
        Value::Loot { group, places, outcomes } => {
            let (kind, names) = (
                format!("{}<{}>", theirs.ours("Loot"), group.name),
                outcomes.iter().map(|outcome| utf16(&outcome.name)),
            );
            let expression = format!(
                "new {kind}({}, [{}])",
                new(&theirs.ours("Dice"), places).1,
                wrapped(names, INDENT)
            );
            (kind, expression)
        }
    }
}
