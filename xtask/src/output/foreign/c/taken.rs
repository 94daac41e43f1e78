//! Names that C, C++ or the headers that we include already have. A namespace and a name can spell
//! one between them, as `size` and `max` do, and it then gains a `_`.

use std::collections::BTreeSet;

/// Only those with a `_`, since every name has a prefix.
const KEYWORDS: &str = "and_eq co_await co_return co_yield const_cast contract_assert dynamic_cast not_eq \
    or_eq reinterpret_cast static_assert static_cast thread_local typeof_unqual xor_eq";
/// Each is a type with `_t` after it, and has limits such as `SIZE_MAX`.
const STEMS: &str = "ptrdiff sig_atomic size wchar wint";
const TYPES: &str = "char8_t char16_t char32_t max_align_t nullptr_t";

#[derive(Default)]
pub struct Renamed(BTreeSet<String>);

impl Renamed {
    /// The name, or the one that stands for it.
    pub fn free(&mut self, name: String) -> String {
        if !is_taken(&name) {
            return name;
        }
        let free = format!("{name}_");
        self.0.insert(name);
        free
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|name| {
            format!(
                "in C, {name} is written {name}_, since C or C++ has its own {name}\n\
                 help: rename it, or choose another `namespace`"
            )
        })
    }
}

fn is_in(words: &str, name: &str) -> bool {
    words.split(' ').any(|word| word == name)
}

fn is_taken(name: &str) -> bool {
    let Some((stem, end)) = name.rsplit_once('_') else { return false };
    let stem = stem.to_ascii_lowercase();
    let is_unsigned = stem.starts_with('u') || stem == "size";
    let is_standard = match end {
        "t" | "MAX" | "WIDTH" => is_stem(&stem),
        "C" => is_stem(&stem) && !is_in(STEMS, &stem),
        "MIN" => is_stem(&stem) && !is_unsigned,
        _ => false,
    };
    is_standard || is_in(KEYWORDS, name) || is_in(TYPES, name)
}

/// Whether `<stdint.h>` or `<stddef.h>` has such a type.
fn is_stem(stem: &str) -> bool {
    let size = stem.strip_prefix("int").or_else(|| stem.strip_prefix("uint"));
    is_in(STEMS, stem)
        || size.is_some_and(|size| {
            let bits = size.strip_prefix("_least").or_else(|| size.strip_prefix("_fast"));
            is_in("ptr max", size) || is_in("8 16 32 64", bits.unwrap_or(size))
        })
}
