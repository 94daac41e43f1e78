//! Changes that leave the odds alone, but break code or saves that hold an index.

use std::collections::HashMap;

use prd_tables_build::__tool::Config;

use super::listing::Listing;
use super::rows::is_reordered;
use crate::render::Text;

/// Each note is a sentence, and the lines under it.
pub fn notes(old: &Config, new: &Config, listing: Listing) -> Vec<Vec<Text>> {
    let mut notes = Vec::new();
    if old.standard != new.standard {
        let verb = if new.standard { "added" } else { "removed" };
        notes.push(vec![format!("The standard arrays are {verb}.").into()]);
    }

    let was: HashMap<_, _> = old.entries.iter().map(|entry| (&entry.name, &entry.levels)).collect();
    for entry in &new.entries {
        if let (Some(Some(before)), Some(after)) = (was.get(&entry.name), &entry.levels) {
            let [before, after] = [before, after]
                .map(|side| side.values.iter().map(|&level| after.label(level)).collect());
            let subject = Text::from("The levels of ") + Text::written(&entry.name);
            let harm = "Code that indexes the array gets another level";
            notes.extend(renumbered(subject, harm, [before, after], listing));
        }
    }

    let was: HashMap<_, _> = old.enums.iter().map(|group| (&group.name, group)).collect();
    for group in &new.enums {
        if let Some(&before) = was.get(&group.name) {
            let variants = [before, group]
                .map(|side| side.variants.iter().map(|outcome| outcome.variant.clone()).collect());
            let subject = Text::from("The variants of ") + Text::written(&group.name);
            let harm = "One that Rust or C saves as an integer loads as another";
            notes.extend(renumbered(subject, harm, variants, listing));
        }
    }
    notes
}

/// `None` if each name that is on both sides keeps its index.
fn renumbered(
    subject: Text,
    harm: &str,
    [old, new]: [Vec<String>; 2],
    listing: Listing,
) -> Option<Vec<Text>> {
    let was: HashMap<&String, usize> = old.iter().zip(0..).collect();
    let lines = new.iter().enumerate().filter_map(|(index, name)| {
        let before = was.get(name).filter(|&&before| before != index)?;
        Some(Text::written(name) + format!(" moves from index {before} to {index}"))
    });
    let lines = listing.lines(lines.collect::<Vec<_>>().into_iter(), "move");
    let how = if is_reordered(&old, &new) { "in a new order" } else { "renumbered" };
    let sentence = subject + format!(" are {how}. {harm}:");
    (!lines.is_empty()).then(|| [vec![sentence], lines].concat())
}
