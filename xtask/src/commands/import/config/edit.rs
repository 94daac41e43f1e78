//! Changes to a text that leave every other byte as it was.

use std::ops::Range;

/// What takes the place of a range. Its lines end in `\n`, whatever the file's do.
pub type Splice = (Range<usize>, String);

pub struct Edit<'t> {
    pub old: &'t str,
    pub text: String,
    /// Where each splice ends, in the new text and in the old.
    ends: Vec<(usize, usize)>,
}

impl<'t> Edit<'t> {
    /// The ranges must not overlap.
    pub fn new(old: &'t str, mut splices: Vec<Splice>) -> Self {
        let is_crlf = old.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'));
        splices.sort_by_key(|(range, _)| range.start);
        let (mut text, mut ends, mut done) = (String::new(), vec![(0, 0)], 0);
        for (range, new) in splices {
            text += &old[done..range.start.max(done)];
            text += &if is_crlf { new.replace("\r\n", "\n").replace('\n', "\r\n") } else { new };
            done = range.end.max(done);
            ends.push((text.len(), done));
        }
        text += &old[done..];
        Self { old, text, ends }
    }

    /// Where a byte that was kept used to be.
    pub fn old_offset(&self, offset: usize) -> usize {
        let (new, old) = self.ends[self.ends.partition_point(|&(end, _)| end <= offset) - 1];
        old + (offset - new)
    }
}

/// Where the line that holds `offset` ends, before its `\r` or `\n`.
pub fn line_end(text: &str, offset: usize) -> usize {
    text[offset..].find(['\r', '\n']).map_or(text.len(), |length| offset + length)
}
