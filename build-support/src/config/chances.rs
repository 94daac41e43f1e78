//! The entries of `[chance]`, `[prd]`, `[quota]` and `[pity]`.

use toml::de::DeValue;

use super::document::{Value, in_order, literal, not_text};
use super::reader::{Read, Reader};
use crate::base::chance;
use crate::diagnostic::{Fault, Faults, Located, printable, quoted};
use crate::kinds::pity;
use crate::model::Table;

impl Reader<'_> {
    pub(super) fn chance(&mut self, value: &Value<'_>) -> Read {
        let is_too_fine = |text: &&str| chance::ppm(text).is_err() && chance::exact(text).is_ok();
        if let Some(text) = value.get_ref().as_str().map(str::trim).filter(is_too_fine) {
            let help = format!(
                "round it to a percentage with at most four decimals, or keep it exact as `{{ base = \"{}\" }}` under `[pity]`",
                printable(text)
            );
            let cause = format!("{} is finer than 1 ppm (0.0001%)", quoted(text));
            return Err(Fault::new(cause, help).at(value.span().start));
        }
        self.ppm(value).map(Table::Chance)
    }

    pub(super) fn prd(&mut self, value: &Value<'_>) -> Read {
        self.ppm(value).map(Table::Prd)
    }

    pub(super) fn quota(&mut self, value: &Value<'_>) -> Read {
        self.ppm(value).map(Table::Quota)
    }

    fn ppm(&self, value: &Value<'_>) -> Result<u32, Faults> {
        let ppm = match value.get_ref() {
            DeValue::String(text) => chance::ppm(text),
            DeValue::Integer(_) | DeValue::Float(_) => {
                chance::ppm(self.text.get(value.span()).unwrap_or_default())
            }
            other => Err(not_text(other, "chance", "17.5%")),
        };
        ppm.map_err(|fault| fault.at(value.span().start))
    }

    pub(super) fn pity(&mut self, value: &Value<'_>) -> Read {
        let offset = value.span().start;
        let Some(table) = value.get_ref().as_table() else {
            let help = "write its keys in braces, as in `boss = { base = \"1/50\", hard = 50 }`";
            return Err(literal(value).value.is_not("a curve", help).at(offset));
        };
        let settings = in_order(table).into_iter().map(|(key, value)| {
            (Located { offset: key.span().start, value: key.get_ref().to_string() }, literal(value))
        });
        let settings: Vec<_> = settings.collect();
        let solve = |budget: &mut _| pity::read(&settings, offset, budget);
        self.solve(offset, solve, |pity| pity.curve.listed.len()).map(Table::Pity)
    }
}
