//! Errors of TOML syntax, in a designer's words.

use super::reader::Reader;
use crate::diagnostic::printable;
use crate::diagnostic::{Fault, quoted};

impl Reader<'_> {
    pub(super) fn syntax_error(&mut self, error: &toml::de::Error) {
        let span = error.span().unwrap_or_default();
        let fault = if error.message().contains("duplicate") {
            let key = quoted(self.text.get(span.clone()).unwrap_or_default());
            Fault::new(
                format!("{key} is a duplicate: it collides with an earlier key or section"),
                "rename or remove one",
            )
        } else {
            let rest = self.text.get(self.remarks.line_start(span.start)..).unwrap_or_default();
            let start: String = rest.chars().take(200).collect();
            let line = start.lines().next().unwrap_or_default().trim_end_matches('\r');
            // These look right in an editor, so the parser's own words would puzzle.
            let unseen = line.chars().find_map(|c| match c {
                '\r' => Some("a line ends with a bare carriage return"),
                '“' | '”' | '‘' | '’' => Some("the line has curly quotes"),
                _ => (c.is_whitespace() && !c.is_ascii())
                    .then_some("the line has a no-break or other special space"),
            });
            Fault::new(
                format!("this is not valid TOML: {}", printable(unseen.unwrap_or(error.message()))),
                "write each entry as `name = \"value\"`, in straight quotes, with `/` in paths",
            )
        };
        self.remarks.refuse_syntax(span.start, fault);
    }
}
