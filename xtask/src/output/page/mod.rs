//! The odds page: one HTML file for players. `contents` chooses what it holds, `shapes`, `lists` and `answer` put
//! that in a player's words, and `document` fills the files in `assets`.

mod answer;
mod card;
mod contents;
mod document;
mod guarantees;
mod index;
mod lists;
mod names;
mod shapes;
mod size;
mod words;

use anyhow::Result;
pub use contents::has;
pub use document::HEADER;
use prd_tables_build::__tool::Config;

use crate::view::Viewer;
use crate::view::answer::Summary;

pub fn render<'c>(
    config: &'c Config,
    waits: &[Summary<'c>],
    viewer: &mut Viewer<'c>,
) -> Result<String> {
    document::fill(&config.page, &contents::cards(config, waits, viewer)?, config.digest())
}
