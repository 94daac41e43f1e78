//! `wait`: how long until a player has it.

use anyhow::{Result, anyhow};
use prd_tables_build::__tool::{Ask, Config, NamedWait};

use super::args::{ShowFormat, WaitArgs};
use super::finder::Finder;
use crate::render::warn;
use crate::view::answer::{Shown, solver};

pub fn run(args: &WaitArgs) -> Result<String> {
    let ask = Ask {
        from: args.gates.iter().map(|gate| gate.trim().to_owned()).collect(),
        get: args.get.clone(),
        any: args.any,
        count: args.count.clone(),
        until: args.until,
        tally: args.tally.clone(),
        memory: args.player.memory.clone(),
        luck: args.player.luck.unwrap_or(0),
        within: args.within,
    };
    let gates: Vec<&str> = ask.from.iter().map(String::as_str).collect();
    let question =
        Finder::new(args.config.as_deref()).read(&gates, |lookup| lookup.question(&ask))?;
    warn(question.warning());
    let answer = solver().solve(&question)?;
    Ok(print(&Shown { question: &question, answer, named: None, share: args.share }, args.format))
}

/// For `show`.
pub fn named(config: &Config, wait: &NamedWait, format: ShowFormat) -> Result<String> {
    let placed = |fault| anyhow!(wait.remark(fault).in_file(&config.file));
    let answer = solver().solve(&wait.question).map_err(placed)?;
    Ok(print(&Shown { question: &wait.question, answer, named: Some(wait), share: None }, format))
}

fn print(shown: &Shown<'_>, format: ShowFormat) -> String {
    match format {
        ShowFormat::Text => shown.text(),
        ShowFormat::Json => format!("{:#}\n", shown.json()),
        ShowFormat::Csv => shown.csv().to_csv(),
        ShowFormat::Svg => shown.svg(),
    }
}
