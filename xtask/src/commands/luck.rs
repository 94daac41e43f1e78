//! `--luck`.

use anyhow::{Result, ensure};
use prd_tables_build::__tool::{Circumstances, luck_changes_nothing};

use super::subject::Subject;
use crate::render::warn;
use crate::view::Viewer;

/// Refuses luck that no subject can take, and warns of luck that changes nothing.
pub fn viewer(subjects: &[Subject], luck: Option<i32>) -> Result<Viewer<'_>> {
    let Some(luck) = luck else { return Ok(Viewer::default()) };
    ensure!(
        subjects.iter().any(Subject::is_drop_list),
        "`--luck` is for drop lists, and `{}` is not one\nhelp: leave out `--luck`",
        subjects[0].name
    );
    if luck != 0 && !subjects.iter().any(Subject::has_luck) {
        warn([luck_changes_nothing()]);
    }
    Ok(Viewer::under(Circumstances { luck, ..Circumstances::default() }))
}
