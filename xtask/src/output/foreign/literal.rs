//! Any text as a string literal. Each is ASCII, so no compiler's idea of an encoding, of a line's end or
//! of a text's direction can change it.

/// For C# and TypeScript.
pub fn utf16(text: &str) -> String {
    let units = text.encode_utf16().map(|unit| {
        u8::try_from(unit).ok().and_then(ascii).unwrap_or_else(|| format!("\\u{unit:04x}"))
    });
    format!("\"{}\"", units.collect::<String>())
}

/// For C. An octal escape ends after three digits, where a hex one would take in the next letter.
pub fn utf8(text: &str) -> String {
    let bytes = text.bytes().map(|byte| match byte {
        // Two of them may start a trigraph.
        b'?' => "\\?".to_owned(),
        _ => ascii(byte).unwrap_or_else(|| format!("\\{byte:03o}")),
    });
    format!("\"{}\"", bytes.collect::<String>())
}

/// For a comment in C. MSVC reads a header in the machine's code page, and warns of what that lacks.
pub fn ascii_comment(text: &str) -> String {
    text.chars()
        .map(|c| if c.is_ascii() { c.into() } else { c.escape_unicode().to_string() })
        .collect()
}

fn ascii(byte: u8) -> Option<String> {
    match byte {
        b'"' | b'\\' => Some(format!("\\{}", char::from(byte))),
        b' '..=b'~' => Some(char::from(byte).into()),
        _ => None,
    }
}
