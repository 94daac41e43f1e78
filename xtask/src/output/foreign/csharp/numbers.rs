//! The numbers of the enums' members. Unity saves a member as its number, so each keeps the one that it
//! has in the file being replaced, and the number of a removed one is never given out again.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use prd_tables_build::__tool::{Config, Outcomes};

use super::outcome::variant;
use crate::output::foreign::text::is_in_name;

/// Starts the comment that holds a removed member's number. Stored files have it, so it never changes.
const REMOVED: &str = "// Removed: ";
/// A C# enum is an `int`.
const MAX_NUMBER: u32 = i32::MAX as u32;

/// Each member's number, by the names of its enum and itself.
#[derive(Default)]
pub struct Numbers(BTreeMap<String, BTreeMap<String, u32>>);

impl Numbers {
    /// Those of the `old` file, and the next free one for each new outcome.
    pub fn new(config: &Config, old: &str) -> Result<Self> {
        // `gen` refuses to replace someone's own file, which is a better error than one about its enums.
        let mut numbers = Self::read(if old.contains("prd-tables") { old } else { "" })?;
        for group in &config.enums {
            let members = numbers.0.entry(group.name.clone()).or_default();
            let mut free = members.values().max().map_or(0, |highest| highest + 1);
            for outcome in &group.variants {
                members.entry(variant(outcome)).or_insert_with(|| {
                    free += 1;
                    free - 1
                });
            }
            ensure!(
                free <= MAX_NUMBER + 1,
                "in the C# file, {} has no numbers left\nhelp: give its highest member a lower one there",
                group.name
            );
        }
        numbers.refuse_shared()?;
        Ok(numbers)
    }

    /// The number of each variant, in the config's order.
    pub fn of(&self, group: &Outcomes) -> Vec<u32> {
        group.variants.iter().map(|outcome| self.0[&group.name][&variant(outcome)]).collect()
    }

    /// A comment for each member that the config no longer has, even if its whole enum is gone.
    pub fn into_removed(mut self, config: &Config) -> Vec<String> {
        for group in &config.enums {
            let members = self.0.entry(group.name.clone()).or_default();
            group.variants.iter().for_each(|outcome| _ = members.remove(&variant(outcome)));
        }
        let comments = self.0.iter().flat_map(|(name, members)| {
            members
                .iter()
                .map(move |(member, number)| format!("{REMOVED}{name}.{member} = {number}"))
        });
        comments.collect()
    }

    /// Reads both sides of a merge conflict, so that `gen` can settle one.
    fn read(old: &str) -> Result<Self> {
        let mut numbers = Self::default();
        // The enum that a line is in, and the number that C# gives its next member if that has none.
        let (mut within, mut before_conflict) = (None::<(&str, u32)>, None);
        for (line_number, line) in (1..).zip(old.lines().map(str::trim)) {
            let code =
                line.split("//").next().unwrap_or_default().trim_end_matches(['{', ',', ' ']);
            if let Some((name, member)) =
                line.strip_prefix(REMOVED).and_then(|rest| rest.split_once('.'))
            {
                numbers.add(name, member, None, line_number)?;
            } else if line.starts_with("<<<<") || line.starts_with(">>>>") {
                before_conflict = within;
            } else if line.starts_with("====") || line.starts_with("||||") {
                within = before_conflict;
            } else if let Some(name) = code.strip_prefix("public enum ") {
                within = Some((name.trim(), 0));
            } else if code.starts_with('}') {
                within = None;
            } else if let Some((name, next)) = within.as_mut().filter(|_| !code.is_empty()) {
                *next = numbers.add(name, code, Some(*next), line_number)? + 1;
            }
        }
        Ok(numbers)
    }

    /// Reads `Gold = 3`, or a bare `Gold` whose number is `implied`, and returns the number.
    fn add(&mut self, name: &str, text: &str, implied: Option<u32>, line: usize) -> Result<u32> {
        let (member, number) = match text.split_once('=') {
            Some((member, number)) => (member.trim(), number.trim().parse().ok()),
            None => (text, implied),
        };
        let is_name = |name: &str| !name.is_empty() && name.chars().all(is_in_name);
        let number =
            number.filter(|&number| number <= MAX_NUMBER && is_name(name) && is_name(member));
        let number = number.with_context(|| {
            format!(
                "line {line} of the C# file is not an enum's member, so its number would be lost\n\
                 help: write it as in `Gold = 3,`, or restore the file"
            )
        })?;
        match self.0.entry(name.to_owned()).or_default().insert(member.to_owned(), number) {
            Some(other) if other != number => bail!(
                "in the C# file, {name}.{member} has both the numbers {other} and {number}\n\
                 help: keep only the line with the one that saved assets hold, and run `gen` again"
            ),
            _ => Ok(number),
        }
    }

    fn refuse_shared(&self) -> Result<()> {
        let mut faults = Vec::new();
        for (name, members) in &self.0 {
            let mut owners = BTreeMap::new();
            for (member, number) in members {
                faults.extend(owners.insert(number, member).map(|other| {
                    format!("in the C# file, {name}.{other} and {name}.{member} both have the number {number}")
                }));
            }
        }
        ensure!(
            faults.is_empty(),
            "{}\nhelp: delete the line of one of them there, and `gen` gives it a new number. Then choose it again in each asset that held it",
            faults.join("\n")
        );
        Ok(())
    }
}
