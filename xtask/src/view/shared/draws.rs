//! Roll number i, from 0, takes `Seed::bits([low half of i, high half of i, 0, 0])`.

use indicatif::{ProgressBar, ProgressStyle};
use prd_tables::Seed;

pub struct Draws {
    pub seed: Seed,
    pub count: u64,
}

impl Draws {
    pub fn for_each(&self, mut roll: impl FnMut(u64)) {
        const BATCH: u64 = 1 << 20;
        let style = ProgressStyle::with_template("{wide_bar} {percent}% {eta}")
            .expect("the template is valid");
        let progress = ProgressBar::new(self.count).with_style(style);
        for start in (0..self.count).step_by(BATCH as usize) {
            let end = self.count.min(start + BATCH);
            for index in start..end {
                roll(self.seed.bits([index as u32, (index >> 32) as u32, 0, 0]));
            }
            progress.set_position(end);
        }
        progress.finish_and_clear();
    }
}
