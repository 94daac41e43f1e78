//! `--luck`.

use anyhow::{Result, ensure};

use super::subject::Subject;
use crate::render::warn;
use crate::view::Viewer;

pub const CHANGES_NOTHING: &str = "luck changes nothing here, since no row that can drop is lucky\n\
    help: add `lucky = true` to the rows that it should change";

/// Refuses luck that no subject can take, and warns of luck that changes nothing.
pub fn viewer(subjects: &[Subject], luck: Option<i32>) -> Result<Viewer<'_>> {
    let Some(luck) = luck else { return Ok(Viewer::default()) };
    ensure!(
        subjects.iter().any(Subject::is_drop_list),
        "`--luck` is for drop lists, and `{}` is not one\nhelp: leave out `--luck`",
        subjects[0].name
    );
    if luck != 0 && !subjects.iter().any(Subject::has_luck) {
        warn([CHANGES_NOTHING]);
    }
    Ok(Viewer::at_luck(luck))
}
