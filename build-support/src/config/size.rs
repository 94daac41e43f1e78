//! Refuses text that would take too much memory to parse.
//!
//! The parser takes about a kilobyte for each TOML table, however short its text. So tables are
//! counted first, from the tokens alone.

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::base::limits::{CONFIG_SIZE, MAX_CONFIG_BYTES, past_the_limit};
use crate::diagnostic::Fault;

/// Room for the most rows, each in a list of its own, and the most tables besides.
const MAX_TOML_TABLES: usize = 450_000;

pub(super) fn check(text: &str) -> Result<(), Fault> {
    if text.len() > MAX_CONFIG_BYTES {
        return Err(past_the_limit(CONFIG_SIZE));
    }
    // Each table needs one of these marks, and counting them is much quicker than lexing.
    let marks = text.bytes().filter(|byte| matches!(byte, b'{' | b']' | b'.')).count();
    if marks > MAX_TOML_TABLES && toml_tables(text) > MAX_TOML_TABLES {
        return Err(past_the_limit("200,000 rows of drop lists and 10,000 other tables"));
    }
    Ok(())
}

/// Each brace and heading opens a table. So does each dot of a key, unless the last key had the same path.
fn toml_tables(text: &str) -> usize {
    let (mut tables, mut is_heading, mut is_line_empty) = (0, false, true);
    // The path of the key that is being read, and those of the last heading and the last key under it.
    let (mut path, mut dots, mut last_paths) = (0..0, 0, ["", ""]);
    for token in Source::new(text).lex() {
        let (kind, end) = (token.kind(), token.span().end());
        match kind {
            TokenKind::Whitespace => continue,
            TokenKind::Dot => (path.end, dots) = (end, dots + 1),
            TokenKind::Atom | TokenKind::BasicString | TokenKind::LiteralString => {}
            _ => {
                let ends_a_heading = kind == TokenKind::RightSquareBracket && is_heading;
                if kind == TokenKind::Equals || ends_a_heading {
                    let (last, path) =
                        (&mut last_paths[usize::from(ends_a_heading)], text[path].trim());
                    tables += if std::mem::replace(last, path) == path { 0 } else { dots };
                }
                if kind == TokenKind::LeftCurlyBracket || ends_a_heading {
                    (tables, last_paths[0]) = (tables + 1, "");
                }
                is_heading = kind == TokenKind::LeftSquareBracket && (is_line_empty || is_heading);
                (path, dots) = (end..end, 0);
            }
        }
        is_line_empty = kind == TokenKind::Newline;
    }
    tables
}
