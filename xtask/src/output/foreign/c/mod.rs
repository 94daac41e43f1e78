//! One header for C99 and C++.

mod taken;

use anyhow::Result;
use prd_tables_build::__tool::{Config, Outcome, Outcomes, SOURCE_HEADER, constant_name};

use super::lower::{Arguments, Constant, DIGEST_ABOUT, OUTCOMES_ABOUT, Value, lower};
use super::scope::{Scope, check};
use super::text::{is_in_name, source, stacked, wide, wrapped};
use taken::Renamed;

const INDENT: &str = "    ";

/// What every name starts with, such as `prd_` and `PRD_`.
struct Prefix {
    lower: String,
    upper: String,
}

pub fn render(config: &Config, warnings: &mut Vec<String>) -> Result<String> {
    let upper = config
        .namespace
        .as_ref()
        .map_or("PRD".to_owned(), |name| constant_name(&name.replace('.', "_")))
        + "_";
    let prefix = Prefix { lower: upper.to_ascii_lowercase(), upper };
    let runtime = prefix.apply(&source(include_str!("runtime.h")));
    let [guard, digest] =
        ["TABLES_H", "TABLES_DIGEST"].map(|name| format!("{}{name}", prefix.upper));
    let names = runtime.split(|c: char| !is_in_name(c)).chain([&*guard, &digest]);
    let mut scope = Scope::new("C", names);

    let value = wide(config.digest(), "");
    let clash_check = clash_check(&prefix.lower, &guard, &digest, &value);
    let mut text = format!(
        "{SOURCE_HEADER}\n\n{runtime}\n{clash_check}\n#ifndef {guard}\n#define {guard}\n\n/// {DIGEST_ABOUT}\n#define {digest} UINT64_C({value})\n"
    );
    let mut renamed = Renamed::default();
    for group in &config.enums {
        text += &prefix.outcomes(group, &mut scope, &mut renamed);
    }
    for constant in lower(config) {
        text += &prefix.constant(&constant, &mut scope, &mut renamed);
    }
    check([scope])?;
    warnings.extend(renamed.warnings());
    Ok(text + &renamed.aliases() + "\n#endif\n")
}

/// The include guard alone would drop a second config's tables without a word, and its source would
/// then roll the first one's.
fn clash_check(prefix: &str, guard: &str, digest: &str, value: &str) -> String {
    format!(
        "#if defined({guard}) && {digest} != UINT64_C({value})
#error \"Other tables with the prefix {prefix} are already included. Give each config its own namespace under [output].\"
#endif
"
    )
}

impl Prefix {
    /// Puts it in place of the runtime's own.
    fn apply(&self, runtime: &str) -> String {
        let rename = |word: &str| match (word.strip_prefix("prd_"), word.strip_prefix("PRD_")) {
            (Some(rest), _) => format!("{}{rest}", self.lower),
            (_, Some(rest)) => format!("{}{rest}", self.upper),
            _ => word.to_owned(),
        };
        runtime.split_inclusive(|c| !is_in_name(c)).map(rename).collect()
    }

    fn variant(&self, group: &Outcomes, outcome: &str, renamed: &mut Renamed) -> String {
        renamed.free(format!(
            "{}{}_{}",
            self.upper,
            constant_name(&group.name),
            constant_name(&outcome.replace('\'', ""))
        ))
    }

    fn outcomes(&self, group: &Outcomes, scope: &mut Scope, renamed: &mut Renamed) -> String {
        let name = format!("{}{}", self.lower, constant_name(&group.name).to_ascii_lowercase());
        let [name, function] =
            [renamed.free(name.clone()), name + "_name"].map(|name| scope.claim_enum(name, group));
        let variants = group.variants.iter().map(|outcome| {
            let owner = format!(
                "the outcome `{}` of `{}` on line {}",
                outcome.name, group.name, group.line
            );
            format!(
                "{INDENT}{},\n",
                scope.claim(self.variant(group, &outcome.name, renamed), owner)
            )
        });
        let (variants, count): (String, _) = (variants.collect(), group.variants.len());
        let names = wrapped(group.variants.iter().map(Outcome::literal), "        ");
        format!(
            "
/// {OUTCOMES_ABOUT}
typedef enum {name} {{
{variants}}} {name};

/// An outcome's name in the config, as written, or NULL if there is no such outcome.
static inline const char *{function}(int outcome) {{
    static const char *const names[] = {{{names}    }};
    return outcome >= 0 && outcome < {count} ? names[outcome] : NULL;
}}
"
        )
    }

    fn constant(
        &self,
        Constant { entry, about, values }: &Constant<'_>,
        scope: &mut Scope,
        renamed: &mut Renamed,
    ) -> String {
        let name = scope.claim_table(renamed.free(format!("{}{}", self.upper, entry.name)), entry);
        let (mut arrays, mut kind, mut items) = (String::new(), "", Vec::new());
        for (index, value) in values.iter().enumerate() {
            // The lower case keeps these apart from every table's name.
            let mut array = |element: &str, part: &str, length: usize, items: String| {
                if length == 0 {
                    return "0, NULL".to_owned();
                }
                arrays +=
                    &format!("static const {element} {name}_{part}_{index}[] = {{{items}}};\n");
                format!("{length}, {name}_{part}_{index}")
            };
            let mut fields = |arguments: &Arguments<'_>| {
                let bits =
                    array("uint64_t", "bits", arguments.array.len(), arguments.array("u", INDENT));
                // This is no `int` before it is negated, on any compiler.
                format!(
                    "{{{}, {bits}}}",
                    arguments.numbers("u").replace("-2147483648", "INT32_MIN")
                )
            };
            let item;
            (kind, item) = match value {
                Value::Chance(chance) => {
                    ("chance", format!("{{{}, {}}}", chance.ppm(), wide(chance.step(), "u")))
                }
                Value::Dice(arguments) => ("dice", fields(arguments)),
                Value::Pity(arguments) => ("pity", fields(arguments)),
                Value::Loot { group, places, outcomes } => {
                    let places = fields(places);
                    let variants = wrapped(
                        outcomes.iter().map(|outcome| self.variant(group, &outcome.name, renamed)),
                        INDENT,
                    );
                    (
                        "loot",
                        format!(
                            "{{\n{INDENT}{places},\n{INDENT}{},\n}}",
                            array("int", "outcomes", outcomes.len(), variants)
                        ),
                    )
                }
            };
            items.push(item);
        }
        let (length, value) = if entry.is_list {
            let lines = stacked(&items, INDENT);
            (format!("[{}]", items.len()), format!("{{\n{lines}}}"))
        } else {
            (String::new(), items.remove(0))
        };
        format!(
            "\n{arrays}/// {about}\n{}MAYBE_UNUSED static const {}{kind} {name}{length} = {value};\n",
            self.upper, self.lower
        )
    }
}
