//! What a config's names mean. Rows, waits, the page and the command line all ask here.

use std::collections::BTreeMap;
use std::fmt;

use crate::base::names::{constant_name, is_spelling_of};
use crate::diagnostic::{Fault, near_miss, quoted};

/// An entry, one table of an array, or a wait.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reference {
    /// As a constant is spelled.
    pub name: String,
    /// Which table of an array, unless it is the whole.
    pub index: Option<usize>,
}

/// Such as `CRIT` or `CRIT[2]`.
impl fmt::Display for Reference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        self.index.map_or(Ok(()), |index| write!(f, "[{index}]"))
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
            names.entry(constant_name(&listing.key)).or_insert(listing);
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
        let (spelled, name) = (split(typed).0, constant_name(split(typed).0));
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
        let name = constant_name(split(typed).0);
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
        let Some(index) = split(typed).1 else { return Ok(Reference { name, index: None }) };
        let Listing { key, length, .. } = &self.0[&name];
        let index = index.strip_suffix(']').and_then(|index| index.trim().parse().ok());
        if index.is_some_and(|index| index < length.unwrap_or(0)) {
            return Ok(Reference { name, index });
        }
        let help = match length {
            Some(length) => format!("its indexes run from 0 to {}", length.saturating_sub(1)),
            None => "it is not an array, so leave out the index".to_owned(),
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
        let near = near_miss(&constant_name(split(typed).0), self.0.keys().map(|name| &**name))?;
        Some(&self.0[near].key)
    }

    /// "did you mean `x`? " for a near miss, and otherwise nothing.
    pub(crate) fn did_you_mean(&self, typed: &str) -> String {
        self.near_miss(typed).map_or(String::new(), |key| format!("did you mean {}? ", quoted(key)))
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }
}
