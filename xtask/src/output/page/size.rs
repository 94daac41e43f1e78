//! The limit on the page's size. Lists share their tables, so a small config can expand to any size.

use std::fmt;

use anyhow::{Result, ensure};
use prd_tables_build::__tool::{Circumstances, DropList};

const MAX_BYTES: usize = 32 << 20;
/// A page of too many rows and bars is refused before they are all worked out.
pub const MAX_LINES: usize = 700_000;

pub const TOO_LARGE: &str = "the odds page is past the limit of 32 MiB or 700,000 rows\n\
    help: name the tables that players need under `[output]`, as in `publish = [\"dragon\"]`";

/// Refuses lists by level that are too large. Counting their items is far quicker than solving them.
pub fn check_bands<'c>(lists: impl Iterator<Item = &'c DropList>) -> Result<()> {
    let mut items = 0;
    for DropList { group, index, .. } in lists {
        for level in group.level_starts(*index) {
            items += group
                .reach(*index, &Circumstances { level, ..Circumstances::default() })
                .outcomes
                .len();
            ensure!(
                items <= MAX_LINES,
                "the odds page is past the limit of 32 MiB or 700,000 rows, since it has every level of each list by level\n\
                 help: under `[output]`, publish fewer lists, or only some of their levels, as in `publish = [\"dragon[85]\"]`"
            );
        }
    }
    Ok(())
}

/// Text that fails to grow past the limit.
#[derive(Default)]
pub struct Limited(pub String);

impl fmt::Write for Limited {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if self.0.len() + text.len() > MAX_BYTES {
            return Err(fmt::Error);
        }
        self.0.write_str(text)
    }
}
