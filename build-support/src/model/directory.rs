//! What a config's names mean. Rows, waits, the page and the command line all ask here.

use std::collections::BTreeMap;
use std::fmt;

use crate::base::names::{is_spelling_of, table_name};
use crate::diagnostic::{Fault, near_miss, quoted};

/// An entry, one table of an array, or a wait.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reference {
    /// As a constant is spelled.
    pub name: String,
    /// Which table of an array, unless it is the whole.
    pub index: Option<usize>,
    /// The 85 of `zombie[85]`, for a list by level.
    pub level: Option<u32>,
}

/// Such as `CRIT`, `CRIT[2]` or `ZOMBIE[85]`.
impl fmt::Display for Reference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        let number = self.index.or(self.level.map(|level| level as usize));
        number.map_or(Ok(()), |number| write!(f, "[{number}]"))
    }
}

/// What is known of a name before anything is solved.
#[derive(Clone, Debug)]
pub struct Listing {
    /// The name as it was written.
    pub key: String,
    /// The section that has it, such as `waits` or `drops.item`.
    pub section: String,
    /// How many tables it has, if it is an array.
    pub length: Option<usize>,
    /// What a level means to it.
    pub leveling: Leveling,
}

/// Where a table gets its level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leveling {
    /// It has none.
    None,
    /// From whoever rolls it.
    ByLevel,
    /// From a counter that its rows move.
    Own,
}

impl Listing {
    /// Whether it is a wait, and so no table.
    #[must_use]
    pub fn is_wait(&self) -> bool {
        self.section == "waits"
    }
}

/// Every table and wait, by the name of its constant.
#[derive(Clone, Debug, Default)]
pub struct Directory(BTreeMap<String, Listing>);

/// Of two names with one constant, which is a fault, the first is kept.
impl FromIterator<Listing> for Directory {
    fn from_iter<I: IntoIterator<Item = Listing>>(listings: I) -> Self {
        let mut names = BTreeMap::new();
        for listing in listings {
            names.entry(table_name(&listing.key)).or_insert(listing);
        }
        Self(names)
    }
}

/// The name, with no `@`, and whatever follows its `[`.
fn split(typed: &str) -> (&str, Option<&str>) {
    let typed = typed.trim().trim_start_matches('@');
    typed.split_once('[').map_or((typed, None), |(name, index)| (name, Some(index)))
}

impl Directory {
    /// What `typed` names, in a spelling of its key or of its constant. A bad index is a fault.
    pub fn find(&self, typed: &str) -> Result<Option<Reference>, Fault> {
        let spelled = split(typed).0;
        let name = table_name(spelled);
        match self.0.get(&name) {
            Some(Listing { key, .. })
                if is_spelling_of(spelled, key) || is_spelling_of(spelled, &name) =>
            {
                self.indexed(typed, name).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// For `gems+`, which only has the same constant as `gems`: that table, and the doubt of taking it.
    pub(crate) fn lookalike(&self, typed: &str) -> Option<(Reference, Fault)> {
        let name = table_name(split(typed).0);
        let key = quoted(&self.0.get(&name)?.key);
        let doubt = Fault::new(
            format!("{} is not how {key} is spelled, and no table has that name", quoted(typed)),
            format!(
                "write {key} for that table, or else add the other under a name with other letters"
            ),
        );
        Some((self.indexed(typed, name).ok()?, doubt))
    }

    fn indexed(&self, typed: &str, name: String) -> Result<Reference, Fault> {
        let whole = Reference { name, index: None, level: None };
        let Some(number) = split(typed).1 else { return Ok(whole) };
        let Listing { key, length, leveling, .. } = &self.0[&whole.name];
        let number: Option<u32> = number.strip_suffix(']').and_then(|n| n.trim().parse().ok());
        let help = match (length, leveling, number) {
            (&Some(length), _, Some(index)) if (index as usize) < length => {
                return Ok(Reference { index: Some(index as usize), ..whole });
            }
            (Some(length), ..) => format!("its indexes run from 0 to {}", length.saturating_sub(1)),
            (_, Leveling::ByLevel, Some(_)) => return Ok(Reference { level: number, ..whole }),
            (_, Leveling::ByLevel, None) => {
                "a level is one whole number, from 0 to 4294967295".to_owned()
            }
            (_, Leveling::Own, _) => {
                let (name, level) = (whole.name.to_lowercase(), number.unwrap_or(2));
                return Err(Fault::new(
                    format!("{} keeps its own level, so it cannot be given one", quoted(key)),
                    format!(
                        "leave out the brackets. To ask about a player who is there, add `--memory {name}={level}`, or `memory = {{ {name} = {level} }}` in a wait"
                    ),
                ));
            }
            (_, Leveling::None, _) => {
                "it is not an array or a list by level, so leave out the brackets".to_owned()
            }
        };
        Err(Fault::new(format!("{} names no table of {}", quoted(typed), quoted(key)), help))
    }

    /// `reference` must be one that was found here.
    #[must_use]
    pub fn listing(&self, reference: &Reference) -> &Listing {
        &self.0[&reference.name]
    }

    /// Refuses a wait or a whole array, where one table is needed.
    pub fn check_one_table(&self, reference: &Reference) -> Result<(), Fault> {
        let (listing, name) = (self.listing(reference), &reference.name);
        match listing.length.filter(|_| reference.index.is_none()) {
            _ if listing.is_wait() => Err(Fault::new(
                format!("`{name}` is a wait, and a table is needed here"),
                format!(
                    "`prd-tables show {name}` answers it. To vary it, name the tables in its `from`"
                ),
            )),
            Some(length) => Err(Fault::new(
                format!("`{name}` is an array of {length} tables"),
                format!("name one of them, as in `{name}[0]`"),
            )),
            None => Ok(()),
        }
    }

    /// The key that `typed` is a near miss of. This reads every name.
    #[must_use]
    pub fn near_miss(&self, typed: &str) -> Option<&str> {
        let near = near_miss(&table_name(split(typed).0), self.0.keys().map(|name| &**name))?;
        Some(&self.0[near].key)
    }

    /// "did you mean `x`? " for a near miss, and otherwise nothing.
    pub(crate) fn did_you_mean(&self, typed: &str) -> String {
        self.near_miss(typed).map_or(String::new(), |key| format!("did you mean {}? ", quoted(key)))
    }

    /// `name` must be that of a constant here.
    pub(crate) fn set_leveling(&mut self, name: &str, leveling: Leveling) {
        self.0.get_mut(name).into_iter().for_each(|listing| listing.leveling = leveling);
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }
}
