//! One ES module.

use anyhow::Result;
use prd_tables_build::__tool::{Config, SOURCE_HEADER};

use super::lower::{Arguments, Constant, DIGEST_ABOUT, OUTCOMES_ABOUT, Value, lower};
use super::scope::{Scope, check};
use super::text::{source, stacked, wide, wrapped};

const INDENT: &str = "  ";
/// The types that the runtime declares or names.
const TYPES: &str = "Chance Dice Loot Pity Prd Quota Seed Uint8Array";

pub fn render(config: &Config) -> Result<String> {
    let mut types = Scope::new("TypeScript", TYPES.split(' '));
    let mut text = format!(
        "{SOURCE_HEADER}\n\n{}\n/** {DIGEST_ABOUT} */\nexport const TABLES_DIGEST: bigint = {};\n",
        source(include_str!("runtime.ts")),
        wide(config.digest(), "n")
    );
    for group in &config.enums {
        let names: String = group
            .variants
            .iter()
            .map(|outcome| format!("\n{INDENT}| {}", outcome.literal()))
            .collect();
        let name = types.claim_enum(group.name.clone(), group);
        text += &format!("\n/** {OUTCOMES_ABOUT} */\nexport type {name} ={names};\n");
    }
    for Constant { entry, about, values } in lower(config) {
        let (kinds, mut items): (Vec<_>, Vec<_>) = values.iter().map(expression).unzip();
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

/// Its type, and the expression.
fn expression(value: &Value<'_>) -> (String, String) {
    let new = |kind: &str, arguments: &Arguments<'_>| {
        (
            kind.to_owned(),
            format!("new {kind}({}, [{}])", arguments.numbers("n"), arguments.array("n", INDENT)),
        )
    };
    match value {
        Value::Chance(chance) => ("Chance".to_owned(), format!("Chance.fromPpm({})", chance.ppm())),
        Value::Dice(arguments) => new("Dice", arguments),
        Value::Pity(arguments) => new("Pity", arguments),
        Value::Loot { group, places, outcomes } => {
            let (kind, names) =
                (format!("Loot<{}>", group.name), outcomes.iter().map(|outcome| outcome.literal()));
            let expression =
                format!("new {kind}({}, [{}])", new("Dice", places).1, wrapped(names, INDENT));
            (kind, expression)
        }
    }
}
