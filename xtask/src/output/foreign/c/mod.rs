//! One header for C99 and C++.

mod runtime;
mod taken;

use anyhow::Result;
use prd_tables_build::__tool::{
    Config, DropGroup, Layout, Outcome, Outcomes, SOURCE_HEADER, constant_name,
};

use super::flat;
use super::literal::{ascii_comment, utf8};
use super::lower::{Arguments, Constant, DIGEST_ABOUT, OUTCOMES_ABOUT, Value, dice, lower, pity};
use super::scope::{Scope, Theirs, check};
use super::text::{stacked, wide, with_names, wrapped};
use taken::Renamed;

const INDENT: &str = "    ";

/// What every name starts with, such as `prd_` and `PRD_`.
struct Prefix {
    lower: String,
    upper: String,
    theirs: Theirs,
}

pub fn render(config: &Config, warnings: &mut Vec<String>) -> Result<String> {
    let upper = config
        .namespace
        .as_ref()
        .map_or("PRD".to_owned(), |name| constant_name(&name.replace('.', "_")))
        + "_";
    let prefix = Prefix::new(upper, config);
    let runtime = with_names(&runtime::whole(), |name| prefix.runtime_name(name));
    let [guard, digest] = ["TABLES_H", "TABLES_DIGEST"].map(|name| prefix.runtime_macro(name));
    let mut scope = Scope::new("C", []);

    let value = wide(config.digest(), "");
    let clash_check = clash_check(&prefix.lower, &guard, &digest, &value);
    let mut text = format!(
        "{SOURCE_HEADER}\n\n{runtime}\n{clash_check}\n#ifndef {guard}\n#define {guard}\n\n/// {DIGEST_ABOUT}\n#define {digest} UINT64_C({value})\n"
    );
    let mut renamed = Renamed::default();
    for group in &config.enums {
        text += &prefix.outcomes(group, &mut scope, &mut renamed);
    }
    text.extend(config.drop_groups.iter().map(|group| prefix.drop_group(group)));
    for constant in lower(config) {
        text += &prefix.constant(&constant, &mut scope, &mut renamed);
    }
    check([scope])?;
    warnings.extend(renamed.warnings());
    Ok(text + "\n#endif\n")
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

fn type_name(prefix: &str, group: &Outcomes) -> String {
    format!("{prefix}{}", constant_name(&group.name).to_ascii_lowercase())
}

fn variant_name(prefix: &str, group: &Outcomes, outcome: &Outcome) -> String {
    format!("{prefix}{}_{}", constant_name(&group.name), outcome_words(outcome))
}

/// A name of plain words keeps its own gaps, which games' code spells. Any other has its variant's words.
fn outcome_words(Outcome { name, variant }: &Outcome) -> String {
    let first = name.chars().find(char::is_ascii_alphanumeric);
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || " -_'".contains(c));
    if is_plain && first.is_some_and(|c| c.is_ascii_alphabetic()) {
        return constant_name(&name.replace('\'', ""));
    }
    let letters = variant.char_indices().flat_map(|(index, c)| {
        (index > 0 && c.is_ascii_uppercase())
            .then_some('_')
            .into_iter()
            .chain([c.to_ascii_uppercase()])
    });
    letters.collect()
}

impl Prefix {
    fn new(upper: String, config: &Config) -> Self {
        let lower = upper.to_ascii_lowercase();
        let mut names: Vec<String> =
            config.entries.iter().map(|entry| format!("{upper}{}", entry.name)).collect();
        for group in &config.enums {
            names.push(type_name(&lower, group));
            names.extend(group.variants.iter().map(|outcome| variant_name(&upper, group, outcome)));
        }
        Self { lower, upper, theirs: Theirs(names.into_iter().collect()) }
    }

    /// A name that has the runtime's own prefix, with this one in its place.
    fn runtime_name(&self, name: &str) -> Option<String> {
        let lower = name.strip_prefix("prd_").map(|rest| self.runtime_type(rest));
        lower.or_else(|| name.strip_prefix("PRD_").map(|rest| self.runtime_macro(rest)))
    }

    fn runtime_type(&self, kind: &str) -> String {
        self.theirs.ours(&format!("{}{kind}", self.lower))
    }

    fn runtime_macro(&self, name: &str) -> String {
        self.theirs.ours(&format!("{}{name}", self.upper))
    }

    /// The lower case keeps it apart from every table's name.
    fn group_name(&self, group: &Outcomes) -> String {
        format!("{}drops_{}", self.upper, group.name)
    }

    fn drop_group(&self, group: &DropGroup) -> String {
        let (layout, name) = (Layout::new(group), self.group_name(&group.outcomes));
        let mut text = "\n".to_owned();
        // C has no empty arrays.
        let mut array = |element: &str, part: &str, items: String| {
            if items.is_empty() {
                return "NULL".to_owned();
            }
            text += &format!("static const {element} {name}_{part}[] = {{{items}}};\n");
            format!("{name}_{part}")
        };
        let mut tables = |part: &str, tables: Vec<Arguments<'_>>| {
            let tables = tables.iter().enumerate().map(|(index, table)| {
                let bits = array("uint64_t", &format!("{part}_{index}"), table.array("u", INDENT));
                format!("{{{}, {}, {bits}}}", table.numbers("u"), table.array.len())
            });
            wrapped(tables, INDENT)
        };
        let counts = tables("bits", group.counts.iter().map(dice).collect());
        let curves = tables("listed", group.curves.iter().map(pity).collect());
        let counters = wrapped(group.counters.iter().map(|name| utf8(name)), INDENT);
        let fields = [
            array(
                &self.runtime_type("drop_span"),
                "lists",
                flat::lists(&layout, ["{", "}"], INDENT),
            ),
            array(&self.runtime_type("drop_row"), "rows", flat::rows(&layout, ["{", "}"], INDENT)),
            array("uint64_t", "thresholds", flat::thresholds(&layout, "u", INDENT)),
            array(&self.runtime_type("dice"), "counts", counts),
            array(
                &self.runtime_type("drop_rule"),
                "rules",
                flat::rules(&layout, ["{", "}"], INDENT),
            ),
            array("uint32_t", "resets", flat::resets(&layout, INDENT)),
            array(&self.runtime_type("pity"), "curves", curves),
            array("char *const", "counters", counters),
        ];
        let kind = self.runtime_type("drop_group");
        format!("{text}static const {kind} {name} = {{{}}};\n", wrapped(fields, INDENT))
    }

    fn outcomes(&self, group: &Outcomes, scope: &mut Scope, renamed: &mut Renamed) -> String {
        let name = type_name(&self.lower, group);
        let function = self.theirs.ours(&format!("{name}_name"));
        let name = scope.claim_enum(renamed.free(name), group);
        let variants = group.variants.iter().map(|outcome| {
            let owner = format!(
                "the outcome `{}` of `{}` on line {}",
                outcome.name, group.name, group.line
            );
            format!(
                "{INDENT}{},\n",
                scope.claim(renamed.free(variant_name(&self.upper, group, outcome)), owner)
            )
        });
        let (variants, count): (String, _) = (variants.collect(), group.variants.len());
        let names = wrapped(group.variants.iter().map(|outcome| utf8(&outcome.name)), "        ");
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
                Value::Drops { group, digest, index, sort } => {
                    let (digest, group) = (wide(*digest, "u"), self.group_name(group));
                    let kind = match (sort.remembers, sort.is_by_level) {
                        (false, false) => "drop_list",
                        (false, true) => "drop_list_by_level",
                        (true, false) => "player_list",
                        (true, true) => "player_list_by_level",
                    };
                    (kind, format!("{{{digest}, {{&{group}, {index}, 0}}}}"))
                }
                Value::Loot { group, places, outcomes } => {
                    let places = fields(places);
                    let variants = wrapped(
                        outcomes
                            .iter()
                            .map(|outcome| renamed.free(variant_name(&self.upper, group, outcome))),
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
            (format!("[{}]", items.len()), format!("{{{lines}}}"))
        } else {
            (String::new(), items.remove(0))
        };
        let about = ascii_comment(about);
        format!(
            "\n{arrays}/// {about}\n{} static const {} {name}{length} = {value};\n",
            self.runtime_macro("MAYBE_UNUSED"),
            self.runtime_type(kind)
        )
    }
}
