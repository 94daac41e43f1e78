//! The engine's time and peak heap as pools grow.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use prd_tables_benchmarks::{best, rounded, seconds, time};
use prd_tables_build::DiceTable;

static LIVE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

/// Counts for one thread, so plain loads and stores do, and cost almost nothing.
struct Counting;

// SAFETY: every call goes on to `System` unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LIVE.store(LIVE.load(Relaxed) + layout.size(), Relaxed);
        PEAK.store(PEAK.load(Relaxed).max(LIVE.load(Relaxed)), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE.store(LIVE.load(Relaxed) - layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn main() {
    println!("| Roll | N = 100 | 200 | 500 | 1,000 |\n|---|---|---|---|---|");
    for pool in ["d6", "x6", "d10!cs>=8", "d20k10", "d6dl1"] {
        let cells = [100, 200, 500, 1000].map(|count| {
            let roll = format!("{count}{pool}");
            PEAK.store(0, Relaxed);
            let took = best(|| seconds(|| roll.parse::<DiceTable>().unwrap()));
            format!(
                "{}, {} MiB",
                time(took),
                rounded(PEAK.load(Relaxed) as f64 / f64::from(1 << 20))
            )
        });
        println!("| `N{pool}` | {} |", cells.join(" | "));
    }
}
