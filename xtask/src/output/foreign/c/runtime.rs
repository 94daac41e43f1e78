//! The runtime's headers, joined into one.

use crate::output::foreign::text::source;

const FRAME: &str = include_str!("runtime.h");
const PARTS: [(&str, &str); 16] = [
    ("arithmetic", include_str!("runtime/arithmetic.h")),
    ("bits", include_str!("runtime/bits.h")),
    ("chance", include_str!("runtime/chance.h")),
    ("counter", include_str!("runtime/counter.h")),
    ("quota", include_str!("runtime/quota.h")),
    ("dice", include_str!("runtime/dice.h")),
    ("pity", include_str!("runtime/pity.h")),
    ("loot", include_str!("runtime/loot.h")),
    ("draws", include_str!("runtime/draws.h")),
    ("scaled", include_str!("runtime/scaled.h")),
    ("scaled_loot", include_str!("runtime/scaled_loot.h")),
    ("drop_group", include_str!("runtime/drop_group.h")),
    ("drop_player", include_str!("runtime/drop_player.h")),
    ("drop_roller", include_str!("runtime/drop_roller.h")),
    ("drop_list", include_str!("runtime/drop_list.h")),
    ("by_level", include_str!("runtime/by_level.h")),
];

pub fn whole() -> String {
    PARTS.into_iter().fold(source(FRAME), |text, (name, part)| {
        text.replace(&format!("#include \"runtime/{name}.h\"\n"), &source(part))
    })
}
