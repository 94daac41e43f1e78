//! One ES module.

mod runtime;

use anyhow::Result;
use prd_tables_build::__tool::{Config, DropGroup, Layout, Outcomes, SOURCE_HEADER};

use super::flat;
use super::literal::utf16;
use super::lower::{Arguments, Constant, DIGEST_ABOUT, OUTCOMES_ABOUT, Value, dice, lower};
use super::scope::{Scope, check};
use super::text::{stacked, wide, with_names, wrapped};

const INDENT: &str = "  ";
/// The types that the runtime declares or names.
const TYPES: &str = "Chance Dice Loot Pity Prd Quota Seed Uint8Array";
/// A config keeps these names, since it may be older than they are, and the runtime's type gains a `_`.
const YIELDING_TYPES: [&str; 3] = ["DropGroup", "DropList", "DropRoller"];

pub fn render(config: &Config) -> Result<String> {
    let mut types = Scope::new("TypeScript", TYPES.split(' '));
    let mut text = format!(
        "{SOURCE_HEADER}\n\n{}\n/** {DIGEST_ABOUT} */\nexport const TABLES_DIGEST: bigint = {};\n",
        with_names(&runtime::whole(), |name| YIELDING_TYPES
            .contains(&name)
            .then(|| yielding(name, config))),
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
    text.extend(config.drop_groups.iter().map(|group| drop_group(group, config)));
    for Constant { entry, about, values } in lower(config) {
        let (kinds, mut items): (Vec<_>, Vec<_>) =
            values.iter().map(|value| expression(value, config)).unzip();
        let (kind, value) = if entry.is_list {
            let lines = stacked(&items, INDENT);
            (format!("readonly {}[]", kinds[0]), format!("[\n{lines}]"))
        } else {
            (kinds[0].clone(), items.remove(0))
        };
        text += &format!("\n/** {about} */\nexport const {}: {kind} = {value};\n", entry.name);
    }
    check([types])?;
    Ok(text)
}

fn yielding(name: &str, config: &Config) -> String {
    let is_taken = config.enums.iter().any(|group| group.name == name);
    format!("{name}{}", if is_taken { "_" } else { "" })
}

/// The lower case keeps it apart from every table's name.
fn group_name(group: &Outcomes) -> String {
    format!("dropsOf{}", group.name)
}

fn drop_group(group: &DropGroup, config: &Config) -> String {
    let (layout, outcomes) = (Layout::new(group), &group.outcomes);
    let counts: Vec<String> =
        group.counts.iter().map(|count| new("Dice", &dice(count)).1).collect();
    let arrays = [
        ("items", wrapped(outcomes.variants.iter().map(|item| utf16(&item.name)), INDENT)),
        ("lists", flat::lists(&layout, ["", ""], INDENT)),
        ("rows", flat::rows(&layout, ["", ""], INDENT)),
        ("thresholds", flat::thresholds(&layout, "n", INDENT)),
        ("counts", format!("\n{}", stacked(&counts, INDENT))),
    ];
    let fields = stacked(&arrays.map(|(key, items)| format!("{key}: [{items}]")), INDENT);
    let (name, kind) = (group_name(outcomes), yielding("DropGroup", config));
    format!("\nconst {name}: {kind}<{}> = {{\n{fields}}};\n", outcomes.name)
}

fn new(kind: &str, arguments: &Arguments<'_>) -> (String, String) {
    let (numbers, array) = (arguments.numbers("n"), arguments.array("n", INDENT));
    (kind.to_owned(), format!("new {kind}({numbers}, [{array}])"))
}

/// Its type, and the expression.
fn expression(value: &Value<'_>, config: &Config) -> (String, String) {
    match value {
        Value::Chance(chance) => ("Chance".to_owned(), format!("Chance.fromPpm({})", chance.ppm())),
        Value::Dice(arguments) => new("Dice", arguments),
        Value::Pity(arguments) => new("Pity", arguments),
        Value::Drops { group, digest, index } => {
            let kind = format!("{}<{}>", yielding("DropList", config), group.name);
            let expression =
                format!("new {kind}({}, {}, {index})", wide(*digest, "n"), group_name(group));
            (kind, expression)
        }
        Value::Loot { group, places, outcomes } => {
            let (kind, names) = (
                format!("Loot<{}>", group.name),
                outcomes.iter().map(|outcome| utf16(&outcome.name)),
            );
            let expression =
                format!("new {kind}({}, [{}])", new("Dice", places).1, wrapped(names, INDENT));
            (kind, expression)
        }
    }
}
