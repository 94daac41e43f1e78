//! The runtime's headers, joined into one.

use std::collections::HashSet;

use crate::output::foreign::text::{is_in_name, source};

const FRAME: &str = include_str!("runtime.h");
/// A config cannot take a name that is in these.
const RESERVED: [(&str, &str); 8] = [
    ("arithmetic", include_str!("runtime/arithmetic.h")),
    ("bits", include_str!("runtime/bits.h")),
    ("chance", include_str!("runtime/chance.h")),
    ("counter", include_str!("runtime/counter.h")),
    ("quota", include_str!("runtime/quota.h")),
    ("dice", include_str!("runtime/dice.h")),
    ("pity", include_str!("runtime/pity.h")),
    ("loot", include_str!("runtime/loot.h")),
];
/// A config keeps a name that is only in these, since it may be older than they are. Add new parts here.
const YIELDING: [(&str, &str); 4] = [
    ("draws", include_str!("runtime/draws.h")),
    ("scaled", include_str!("runtime/scaled.h")),
    ("scaled_loot", include_str!("runtime/scaled_loot.h")),
    ("drop_list", include_str!("runtime/drop_list.h")),
];

pub fn whole() -> String {
    RESERVED.into_iter().chain(YIELDING).fold(source(FRAME), |text, (name, part)| {
        text.replace(&format!("#include \"runtime/{name}.h\"\n"), &source(part))
    })
}

/// With the runtime's own prefix.
pub fn reserved_names() -> HashSet<&'static str> {
    let parts = RESERVED.into_iter().map(|(_, part)| part).chain([FRAME]);
    parts.flat_map(|part| part.split(|c| !is_in_name(c))).collect()
}
