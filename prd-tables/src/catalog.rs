use core::fmt;

use crate::{ByLevel, Chance, Dice, DropList, Loot, Pity, PlayerList};

/// Tables by name, for games whose items live in data files.
///
/// `prd-tables gen` writes one as `CATALOG` when the config has `by_name = true`. With the `load`
/// feature, `Catalog::load` reads one at run time, with the same tables and the same digest.
///
/// A name matches in any spelling that gives the same constant, such as `sword_crit` or `swordCrit`. A
/// table such as `Araignée` or `7001` is found as written, and as `ARAIGNEE` or `TABLE_7001`. An item of an
/// array is `crit_by_level[0]`. A lookup is a binary search, so keep what it returns.
#[derive(Clone)]
pub struct Catalog {
    pub(crate) entries: Entries,
    pub(crate) digest: u64,
}

/// Labels such as `CRIT[0]`, in the order of their bytes. A table whose key is no identifier is also
/// there under that key.
#[derive(Clone)]
pub(crate) enum Entries {
    Generated(&'static [(&'static str, Table)]),
    #[cfg(feature = "load")]
    Loaded(std::sync::Arc<Loaded>),
}

#[cfg(feature = "load")]
pub(crate) struct Loaded {
    pub tables: std::vec::Vec<(std::string::String, Table)>,
    pub warnings: std::vec::Vec<crate::load_error::LoadFault>,
}

/// One table of any kind.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Table {
    Chance(Chance),
    Dice(Dice),
    Pity(Pity),
    Loot(Loot<&'static str>),
    Drops(DropList<&'static str>),
    Player(PlayerList<&'static str>),
    ByLevel(ByLevel<PlayerList<&'static str>>),
}

impl Catalog {
    /// An entry of `[prd]` or `[chance]`.
    #[must_use]
    pub fn chance(&self, name: &str) -> Option<Chance> {
        if let Table::Chance(chance) = self.find(name)? { Some(chance) } else { None }
    }

    /// An entry of `[dice]`. A roll by level is an array, from index 0.
    #[must_use]
    pub fn dice(&self, name: &str) -> Option<Dice> {
        if let Table::Dice(dice) = self.find(name)? { Some(dice) } else { None }
    }

    /// An entry of `[pity]`.
    #[must_use]
    pub fn pity(&self, name: &str) -> Option<Pity> {
        if let Table::Pity(pity) = self.find(name)? { Some(pity) } else { None }
    }

    /// A table of `[loot]`, which rolls its outcomes' names as they were written.
    #[must_use]
    pub fn loot(&self, name: &str) -> Option<Loot<&'static str>> {
        if let Table::Loot(loot) = self.find(name)? { Some(loot) } else { None }
    }

    /// A list of `[drops]`, which gives its outcomes' names as they were written. One that needs a memory
    /// or a level is found only by [`list`](Self::list).
    #[must_use]
    pub fn drops(&self, name: &str) -> Option<DropList<&'static str>> {
        if let Table::Drops(list) = self.find(name)? { Some(list) } else { None }
    }

    /// A list of `[drops]` of any sort, at `level`. A list that is not by level ignores that.
    #[must_use]
    pub fn list(&self, name: &str, level: u32) -> Option<PlayerList<&'static str>> {
        match self.find(name)? {
            Table::Drops(list) => Some(list.into()),
            Table::Player(list) => Some(list),
            Table::ByLevel(list) => Some(list.at(level)),
            _ => None,
        }
    }

    /// Each table's name as its constant is spelled, such as `CRIT_BY_LEVEL[0]`, in the order of their bytes.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let labels = (0..).map_while(|index| match &self.entries {
            Entries::Generated(tables) => tables.get(index).map(|&(label, _)| label),
            #[cfg(feature = "load")]
            Entries::Loaded(loaded) => loaded.tables.get(index).map(|(label, _)| &**label),
        });
        labels.filter(|label| {
            label.is_ascii()
                && label.contains(|c: char| c.is_ascii_alphabetic())
                && !label.starts_with(|c: char| c.is_ascii_digit())
        })
    }

    /// The config's `TABLES_DIGEST`.
    #[must_use]
    pub const fn digest(&self) -> u64 {
        self.digest
    }

    fn find(&self, name: &str) -> Option<Table> {
        match &self.entries {
            Entries::Generated(entries) => find(entries, name),
            #[cfg(feature = "load")]
            Entries::Loaded(loaded) => find(&loaded.tables, name),
        }
    }
}

fn find(entries: &[(impl AsRef<str>, Table)], name: &str) -> Option<Table> {
    let found =
        entries.binary_search_by(|(label, _)| label.as_ref().bytes().cmp(as_constant(name)));
    Some(entries.get(found.ok()?)?.1)
}

/// `sword-crit`, `sword crit` and `swordCrit` all give `SWORD_CRIT`, by the rule of `gen`'s `constant_name`.
fn as_constant(name: &str) -> impl Iterator<Item = u8> {
    let (mut has_begun, mut after_lowercase, mut spaces, mut is_punctuated) =
        (false, false, 0, false);
    let bytes = name.trim().bytes().filter(|&byte| byte != b'\'').map(Some).chain([None]);
    let spelled = bytes.filter_map(move |byte| {
        let is_hump = after_lowercase && byte.is_some_and(|byte| byte.is_ascii_uppercase());
        after_lowercase = byte.is_some_and(|byte| byte.is_ascii_lowercase());
        match byte {
            Some(b' ' | b'-' | b'_') => spaces += 1,
            Some(byte) if byte.is_ascii_punctuation() && !b"[]@".contains(&byte) => {
                is_punctuated = true
            }
            _ => {
                let is_inside = has_begun && byte.is_some_and(|byte| byte != b'[');
                let gaps = if is_punctuated {
                    usize::from(is_inside)
                } else {
                    spaces + usize::from(is_hump)
                };
                (has_begun, spaces, is_punctuated) = (true, 0, false);
                return Some(
                    core::iter::repeat_n(b'_', gaps)
                        .chain(byte.map(|byte| byte.to_ascii_uppercase())),
                );
            }
        }
        None
    });
    spelled.flatten()
}

/// A loaded catalog has something to drop. Without this, code that relied on having nothing would stop
/// compiling once any crate turned `load` on.
impl Drop for Catalog {
    fn drop(&mut self) {}
}

impl fmt::Debug for Catalog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Catalog")
            .field("digest", &format_args!("{:#018x}", self.digest))
            .finish_non_exhaustive()
    }
}
