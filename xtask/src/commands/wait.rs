//! `wait`: how long until a player has it.

use anyhow::{Result, anyhow, bail};
use prd_tables_build::__tool::{Ask, Budget, Config, Fault, Lookup, NamedWait, Question, quoted};

use super::args::{ShowFormat, WaitArgs};
use super::finder::Finder;
use super::luck;
use crate::render::warn;
use crate::view::answer::{Shown, solver};
use crate::view::has_luck;

pub fn run(args: &WaitArgs) -> Result<String> {
    let ask = Ask {
        from: args.gates.iter().map(|gate| gate.trim().to_owned()).collect(),
        get: args.get.clone(),
        any: args.any,
        count: args.count.clone(),
        luck: args.luck.unwrap_or(0),
        within: args.within,
    };
    let finder = Finder::new(args.config.as_deref());
    let (question, config) = look_up(&ask, &finder)?;
    warn_of_slips(&question, config);
    let answer = solver().solve(&question)?;
    Ok(print(&Shown { question: &question, answer, named: None }, args.format))
}

/// For `show`.
pub fn named(config: &Config, wait: &NamedWait, format: ShowFormat) -> Result<String> {
    let placed = |fault| anyhow!(wait.remark(fault).in_file(&config.file));
    let answer = solver().solve(&wait.question).map_err(placed)?;
    Ok(print(&Shown { question: &wait.question, answer, named: Some(wait) }, format))
}

fn print(shown: &Shown<'_>, format: ShowFormat) -> String {
    match format {
        ShowFormat::Text => shown.text(),
        ShowFormat::Json => format!("{:#}\n", shown.json()),
        ShowFormat::Csv => shown.csv().to_csv(),
        ShowFormat::Svg => shown.svg(),
    }
}

/// The question, and the config if that was needed. It is solved only if a gate may name a table.
fn look_up<'f>(ask: &Ask, finder: &'f Finder) -> Result<(Question, Option<&'f Config>)> {
    let question = |entries| Lookup::new(entries).question(ask, &mut Budget::full());
    let key = ask.from.iter().find(|gate| finder.has_key(gate));
    let typed: Result<Question, Fault> = match question(&[]) {
        Ok(typed) if key.is_none() => return Ok((typed, None)),
        typed => typed,
    };
    let name = key.or_else(|| ask.from.iter().find(|gate| is_like_a_name(gate)));
    match (finder.solved(), typed, name) {
        (Some(Ok(config)), ..) => {
            let found = question(&config.entries);
            let wait = ask.from.iter().find_map(|gate| config.find_wait(bare(gate)));
            if let (Err(_), Some(NamedWait { name, .. })) = (&found, wait) {
                bail!(
                    "`{name}` is a wait, so it cannot be a gate\n\
                     help: `prd-tables show {name}` answers it. To vary it, give `wait` the gates in its `from`"
                );
            }
            Ok((found?, Some(config)))
        }
        (_, Ok(typed), name) => {
            warn(name.map(|name| {
                format!("{} is taken as typed, since the config cannot be read", quoted(name))
            }));
            Ok((typed, None))
        }
        (_, Err(fault), None) => Err(fault.into()),
        (Some(Err(faults)), _, Some(name)) => {
            bail!("{faults:#}\n\n{} cannot be looked up until the config is mended.", quoted(name))
        }
        (None, Err(fault), Some(_)) => bail!(
            "{fault}\n\nThere is no tables.toml in this folder or any above it. Name one with `--config`."
        ),
    }
}

fn bare(gate: &str) -> &str {
    gate.trim_start_matches('@')
}

/// No die starts with three letters, though a function does.
fn is_like_a_name(gate: &str) -> bool {
    let is_wordy = gate.chars().take_while(char::is_ascii_alphabetic).count() >= 3;
    gate.starts_with('@') || (is_wordy && !gate.contains(['(', '=']))
}

fn warn_of_slips(question: &Question, config: Option<&Config>) {
    let table = |name: &str| {
        let (entry, indexes) = config?.find(name)?;
        entry.tables.get(indexes.start)
    };
    if question.luck != 0 && !table(&question.last().name).is_some_and(has_luck) {
        warn([luck::CHANGES_NOTHING]);
    }
}
