//! An outcome, as C# must have it.

use prd_tables_build::__tool::{Fnv, Outcome};

/// Mono's limit. Only a transliterated name can pass it.
const MAX_IDENTIFIER: usize = 512;

/// One that is too long ends in a hash of it all, which no other outcome moves.
pub fn variant(Outcome { variant, .. }: &Outcome) -> String {
    if variant.len() <= MAX_IDENTIFIER {
        return variant.clone();
    }
    let hash = Fnv::of(variant.as_bytes());
    format!("{}_{hash:016x}", &variant[..MAX_IDENTIFIER - 17])
}

/// Its name for a doc comment, with nothing that could end the line or turn it round.
pub fn xml(outcome: &Outcome) -> String {
    let escaped = outcome.name.chars().map(|c| match c {
        // XML has no way to write these.
        '\u{fffe}' | '\u{ffff}' => "&#xfffd;".to_owned(),
        ' '..='~' if !"&<>".contains(c) => c.into(),
        _ if c.is_alphanumeric() => c.into(),
        _ => format!("&#x{:x};", u32::from(c)),
    });
    escaped.collect()
}
