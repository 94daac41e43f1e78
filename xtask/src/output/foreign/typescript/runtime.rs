//! The runtime's modules, joined into one.

use crate::output::foreign::text::source;
use crate::render::joined;

const ABOUT: &str = "\
// The rolls of prd-tables, as an ES2020 module with no dependency. Each roll takes 64 uniformly random
// bits, as a bigint. Names here are never all in capitals, so that no table can collide with one.";

/// Each imports only from earlier ones, and lists what is only for the others in a last `export { .. }`.
const MODULES: [&str; 19] = [
    include_str!("runtime/arithmetic.ts"),
    include_str!("runtime/seed.ts"),
    include_str!("runtime/uniform.ts"),
    include_str!("runtime/draws.ts"),
    include_str!("runtime/picks.ts"),
    include_str!("runtime/chance.ts"),
    include_str!("runtime/prd.ts"),
    include_str!("runtime/quota.ts"),
    include_str!("runtime/dice.ts"),
    include_str!("runtime/pity.ts"),
    include_str!("runtime/loot.ts"),
    include_str!("runtime/memory.ts"),
    include_str!("runtime/drop-group.ts"),
    include_str!("runtime/drop-player.ts"),
    include_str!("runtime/drop-roller.ts"),
    include_str!("runtime/drop-start.ts"),
    include_str!("runtime/drop-list.ts"),
    include_str!("runtime/player-list.ts"),
    include_str!("runtime/by-level.ts"),
];

pub fn whole() -> String {
    format!("{ABOUT}\n\n{}\n", joined(MODULES.map(body), "\n\n"))
}

fn body(module: &str) -> String {
    let is_link = |line: &str| line.starts_with("import ") || line.starts_with("export {");
    joined(source(module).lines().filter(|line| !is_link(line)), "\n").trim().to_owned()
}
