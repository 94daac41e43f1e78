//! The top level of a config.

use toml::de::DeValue;

use super::as_written::AS_WRITTEN;
use super::document::{Key, Value, in_order};
use super::reader::Reader;
use crate::diagnostic::{Fault, did_you_mean, listed, quoted};

#[derive(Clone, Copy)]
enum Section {
    Output,
    Chance,
    Prd,
    Quota,
    Dice,
    Pity,
    Loot,
    Drops,
    Waits,
    Page,
}

const SECTIONS: [(&str, Section); 11] = [
    ("output", Section::Output),
    ("chance", Section::Chance),
    ("prd", Section::Prd),
    ("quota", Section::Quota),
    ("dice", Section::Dice),
    ("pity", Section::Pity),
    ("loot", Section::Loot),
    ("drops", Section::Drops),
    ("waits", Section::Waits),
    ("labels", Section::Page),
    ("notes", Section::Page),
];
pub(super) const SWITCHES: [&str; 2] = ["standard", "by_name"];

impl Reader<'_> {
    pub(super) fn top_level(&mut self, key: &Key<'_>, value: &Value<'_>) {
        let name: &str = key.get_ref();
        let section = SECTIONS.into_iter().find(|section| section.0 == name);
        let fault = match (section, value.get_ref()) {
            (Some(section), DeValue::Table(entries)) => {
                for (key, value) in in_order(entries) {
                    self.in_section(section, key, value);
                }
                return;
            }
            (Some(_), _) => Fault::new(
                format!("`{name}` must be a section"),
                format!("write `[{name}]` on a line of its own, with its entries below"),
            ),
            (None, _) if name == AS_WRITTEN => return,
            (None, DeValue::Boolean(_)) if SWITCHES.contains(&name) => return,
            (None, _) if SWITCHES.contains(&name) => Fault::new(
                format!("`{name}` must be true or false"),
                format!("write `{name} = true`, with no quotes"),
            ),
            (None, DeValue::Table(_)) => {
                let names = SECTIONS.map(|(name, _)| name);
                let all = listed(names.map(|name| format!("[{name}]")));
                Fault::new(
                    format!("unknown section {}", quoted(name)),
                    format!("{}the sections are {all}", did_you_mean(name, names)),
                )
            }
            (None, DeValue::Boolean(_)) => Fault::new(
                format!("unknown key {}", quoted(name)),
                format!(
                    "{}the keys outside a section are {}",
                    did_you_mean(name, SWITCHES),
                    listed(SWITCHES)
                ),
            ),
            (None, _) => Fault::new(
                format!("{} is outside any section", quoted(name)),
                did_you_mean(name, [AS_WRITTEN])
                    + "put a chance under `[prd]`, a roll under `[dice]`, and a path under `[output]`",
            ),
        };
        self.remarks.refuse(key.span().start, fault);
    }

    fn in_section(&mut self, (name, section): (&str, Section), key: &Key<'_>, value: &Value<'_>) {
        let offset = key.span().start;
        if SWITCHES.contains(&&**key.get_ref()) && value.get_ref().is_bool() {
            let cause = format!("`{}` does not belong in `[{name}]`", key.get_ref());
            return self
                .remarks
                .refuse(offset, Fault::new(cause, "move it to the top, above every section"));
        }
        match section {
            Section::Output => {
                self.output(key, value).unwrap_or_else(|fault| self.remarks.refuse(offset, fault));
            }
            Section::Chance => self.entry(key, value, Self::chance),
            Section::Prd => self.entry(key, value, Self::prd),
            Section::Quota => self.entry(key, value, Self::quota),
            Section::Dice if value.get_ref().is_table() => self.by_level(key, value),
            Section::Dice => self.entry(key, value, Self::roll),
            Section::Pity => self.entry(key, value, Self::pity),
            // These are read last: a group may be in two sections, and waits and the page name tables.
            Section::Loot | Section::Drops | Section::Waits | Section::Page => {}
        }
    }
}
