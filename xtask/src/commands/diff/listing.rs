//! Keeps a diff to the size of a screen, unless `--all` asks for the whole.

use crate::render::numbers::counted;
use crate::render::{Text, shortened};

const MAX_LINES: usize = 6;
/// For one side of a roll or a curve.
const MAX_COLUMNS: usize = 60;

#[derive(Clone, Copy, Default)]
pub struct Listing {
    pub is_whole: bool,
}

impl Listing {
    /// The first few, and a line that counts the rest.
    pub fn lines(self, lines: impl ExactSizeIterator<Item = Text>, noun: &str) -> Vec<Text> {
        if self.is_whole || lines.len() <= MAX_LINES + 1 {
            return lines.collect();
        }
        let rest = counted(lines.len() - MAX_LINES, &format!("more {noun}"));
        lines.take(MAX_LINES).chain([format!("and {rest}, which --all lists").into()]).collect()
    }

    /// A user's text before and after. If it is long, the part where they begin to differ.
    pub fn excerpts(self, sides: [&str; 2]) -> [Text; 2] {
        let [old, new] = sides;
        if self.is_whole || sides.iter().all(|side| side.len() <= MAX_COLUMNS) {
            return sides.map(Text::written);
        }
        let same = old.chars().zip(new.chars()).take_while(|(old, new)| old == new).count();
        let skipped = if old == new { 0 } else { same.saturating_sub(MAX_COLUMNS / 2) };
        sides.map(|side| {
            let rest = (skipped > 0).then_some('…').into_iter().chain(side.chars().skip(skipped));
            Text::written(shortened(&rest.collect::<String>(), MAX_COLUMNS))
        })
    }
}
