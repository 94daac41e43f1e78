//! The limit on the page's size. Lists share their tables, so a small config can expand to any size.

use std::fmt;

const MAX_BYTES: usize = 32 << 20;
/// No row or bar is shorter, so a page of too many is refused before they are all worked out.
const MIN_LINE_BYTES: usize = 48;
pub const MAX_LINES: usize = MAX_BYTES / MIN_LINE_BYTES;

pub const TOO_LARGE: &str = "the odds page is past the limit of 32 MiB\n\
    help: name the tables that players need under `[output]`, as in `publish = [\"dragon\"]`";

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
