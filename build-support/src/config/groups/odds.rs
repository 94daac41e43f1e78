//! A row's `chance` or `weight`, at one level.

use std::collections::HashMap;
use std::sync::Arc;

use num_integer::Integer;

use crate::base::chance::decimal;
use crate::base::literal::Literal;
use crate::base::ratio::Ratio;
use crate::config::reader::Reader;
use crate::diagnostic::{Fault, Faults, Located, quoted};
use crate::dice::table::nearest;
use crate::kinds::drops::{NamedCurve, RowOdds};
use crate::kinds::loot::MAX_ODDS;
use crate::model::{Entry, Reference, Table};

/// The curves of a config, for its rows to follow.
pub(super) struct Curves {
    /// Where each name is among the reader's entries.
    entries: HashMap<String, usize>,
    followed: HashMap<Reference, Arc<NamedCurve>>,
}

impl Curves {
    pub fn new(entries: &[Entry]) -> Self {
        let curves = entries.iter().zip(0..);
        let curves =
            curves.filter(|(entry, _)| matches!(entry.tables.first(), Some(Table::Pity(_))));
        let entries = curves.map(|(entry, index)| (entry.name.clone(), index)).collect();
        Self { entries, followed: HashMap::new() }
    }

    /// `None` if the curve has a fault.
    fn get(&mut self, named: Reference, entries: &[Entry]) -> Option<Arc<NamedCurve>> {
        let tables = &entries[*self.entries.get(&named.name)?].tables;
        let Table::Pity(table) = tables.get(named.index.unwrap_or(0))? else { return None };
        let curve = self.followed.entry(named).or_insert_with_key(|named| {
            let thresholds = table.curve.corners().into_iter().map(|at| table.curve.threshold(at));
            let peak = thresholds.max().unwrap_or(0);
            Arc::new(NamedCurve { name: named.to_string(), table: table.clone(), peak })
        });
        Some(Arc::clone(curve))
    }
}

impl Reader<'_> {
    /// A weight is read later, with the others of its pick.
    pub(super) fn odds(
        &mut self,
        written: Located<Literal>,
        is_weight: bool,
        curves: &mut Curves,
    ) -> Result<RowOdds, Faults> {
        let offset = written.offset;
        match &written.value {
            Literal::Text(text) if text.trim_start().starts_with('@') => {
                let named = self.curve(offset, text.trim()).map_err(|fault| fault.at(offset))?;
                let curve = curves.get(named, &self.entries).ok_or_else(Faults::default)?;
                Ok(RowOdds::Curve { curve, is_weight })
            }
            _ if is_weight => Ok(RowOdds::Weight(written)),
            chance => own_chance(chance).map(RowOdds::Chance).map_err(|fault| fault.at(offset)),
        }
    }

    fn curve(&mut self, offset: usize, typed: &str) -> Result<Reference, Fault> {
        let Some(named) = self.find(offset, typed)? else {
            return Err(Fault::new(
                format!("{} is an unknown curve", quoted(typed)),
                self.did_you_mean(typed)
                    + "add it under `[pity]`, as in `mount = { base = \"1/50\", hard = 50 }`",
            ));
        };
        match &*self.directory.listing(&named).section {
            "pity" => self.directory.check_one_table(&named).map(|()| named),
            section => Err(Fault::new(
                format!(
                    "{} is under {}, and a row's odds can follow only a curve",
                    quoted(typed),
                    quoted(&format!("[{section}]"))
                ),
                "write the chance itself, or name a curve of `[pity]`. A table to roll goes in `item`",
            )),
        }
    }
}

pub(super) fn own_chance(written: &Literal) -> Result<Ratio, Fault> {
    if written.is_rest() {
        return Err(Fault::new(
            "a row that drops on its own cannot be the rest of others",
            "write `weight` for `chance`, in each row of the pick",
        ));
    }
    let chance = written.chance().map_err(|fault| more_than_one(written).unwrap_or(fault))?;
    if !chance.is_zero() && &chance.numerator * MAX_ODDS < chance.denominator {
        let cause =
            format!("the chance {} is under the limit of 1e-12", quoted(&written.to_string()));
        return Err(Fault::new(cause, "raise it, make it 0, or split it into two rolls"));
    }
    Ok(chance)
}

/// Some games give two items for 230%, and a third 30% of the time.
fn more_than_one(written: &Literal) -> Option<Fault> {
    let text = written.to_string();
    let Ratio { numerator, denominator } = decimal(text.strip_suffix('%')?)?;
    let (whole, rest) = numerator.div_rem(&(&denominator * 100_u8));
    let more = match nearest(&rest, &denominator) {
        0.0 => String::new(),
        percent => format!(", and another with `chance = \"{percent}%\"`"),
    };
    Some(Fault::new(
        format!("{} is above 100%", quoted(&text)),
        format!(
            "write \"100%\" for one that is certain. For more than one, write a row with `count = {whole}`{more}"
        ),
    ))
}
