//! The odds page: one HTML file for players. `contents` chooses what it holds, `kinds` puts that in
//! a player's words, and `document` fills the files in `assets`.

mod card;
mod chart;
mod contents;
mod document;
mod index;
mod kinds;
mod names;
mod size;
mod words;

use anyhow::Result;
pub use document::HEADER;
use prd_tables_build::__tool::Config;

pub fn render(config: &Config) -> Result<String> {
    let title = config.page.title.as_deref().unwrap_or("Odds");
    document::fill(title, &contents::cards(config)?, config.digest())
}
