//! The formats that `gen` writes.

mod foreign;
mod json;
mod page;
mod report;

use anyhow::{Context, Result};
use prd_tables_build::__tool::{Config, OUTPUT_KEYS, Output, SOURCE_HEADER, rust_file};

use crate::view::Viewer;
use crate::view::answer::{Summary, summaries};
use foreign::{c, csharp, typescript};

/// What several outputs need, so that each wait is solved once and each list is expanded once.
pub struct Solved<'c> {
    pub config: &'c Config,
    pub waits: Vec<Summary<'c>>,
    viewer: Viewer<'c>,
}

impl<'c> Solved<'c> {
    /// A wait with no answer is an error, and so is a report that would be too large.
    pub fn new(config: &'c Config) -> Result<Self> {
        let [report, page] = [OutputKind::Report, OutputKind::Page]
            .map(|kind| config.outputs.iter().find(|output| OutputKind::of(output) == kind));
        if let Some(Output { line, .. }) = report {
            report::check_size(config).with_context(|| format!("{}:{line}", config.file))?;
        }
        let waits = summaries(config, |wait| page.is_some() && page::has(config, wait))?;
        let viewer = report.and(page).map_or_else(Viewer::default, |_| Viewer::keeping());
        Ok(Self { config, waits, viewer })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum OutputKind {
    Rust,
    Report,
    Json,
    CSharp,
    C,
    TypeScript,
    Page,
}

impl OutputKind {
    /// In the order of their keys.
    const ALL: [Self; OUTPUT_KEYS.len()] =
        [Self::Rust, Self::Report, Self::Json, Self::CSharp, Self::C, Self::TypeScript, Self::Page];

    pub fn of(output: &Output) -> Self {
        let mut kinds = OUTPUT_KEYS.into_iter().zip(Self::ALL);
        kinds.find(|&(key, _)| key == output.key).expect("the reader checks each key").1
    }

    /// Whether the file alone records the numbers of some enums, so that a new one starts them again.
    pub fn keeps_numbers(self, config: &Config) -> bool {
        matches!(self, Self::CSharp) && !config.enums.is_empty()
    }

    /// The header by which `gen` knows the file, and the file's text. `old` is the text that it replaces,
    /// which only C# reads.
    pub fn render(
        self,
        Solved { config, waits, viewer }: &mut Solved<'_>,
        old: &str,
        warnings: &mut Vec<String>,
    ) -> Result<(&'static str, String)> {
        Ok(match self {
            Self::Rust => (SOURCE_HEADER, rust_file(config)),
            Self::Report => (report::HEADER, report::render(config, waits, viewer)?),
            Self::Json => (json::HEADER, json::render(config)),
            Self::CSharp => (SOURCE_HEADER, csharp::render(config, old, warnings)?),
            Self::C => (SOURCE_HEADER, c::render(config, warnings)?),
            Self::TypeScript => (SOURCE_HEADER, typescript::render(config)?),
            Self::Page => (page::HEADER, page::render(config, waits, viewer)?),
        })
    }
}
