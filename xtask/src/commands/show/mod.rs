//! `show`: the odds of rolls, chances, and named tables and waits.

mod alone;
mod outcomes;
mod several;
mod totals;
mod workings;

use anyhow::{Result, bail, ensure};
use serde_json::Value as Json;

use super::args::{ShowArgs, ShowFormat};
use super::finder::Finder;
use super::subject::Subject;
use super::{player, wait};
use crate::render::joined;
use crate::view::levels::LevelRange;
use crate::view::memory::{Clause, Depth, Sharing, clauses};
use crate::view::waits::{Waits, summaries};
use crate::view::{Bound, Comparison, Facts, Odds};
use several::{NO_FRACTIONS, Several};
use workings::Workings;

pub fn run(args: &ShowArgs) -> Result<String> {
    match (&args.parameter, &args.subjects[..]) {
        (Some(parameter), [roll]) => {
            side_by_side(&Subject::by_level(roll, parameter)?, &Sharing::default(), args)
        }
        (Some(_), _) => bail!("`--for` takes one roll\nhelp: quote a roll that has spaces"),
        (None, texts) => {
            let finder = Finder::new(args.config.as_deref());
            if let [text] = texts {
                if let Some((config, named)) = finder.wait(text)? {
                    ensure_none_for_tables(args)?;
                    return wait::named(config, named, args.format);
                }
            }
            let each = texts.iter().map(|text| finder.all(text)).collect::<Result<Vec<_>>>()?;
            let subjects: Vec<Subject> = each.into_iter().flatten().collect();
            ensure!(
                !(args.exact && subjects.iter().any(Subject::is_drop_list)),
                "a drop list's odds are not worked out as fractions\n\
                 help: leave out `--exact`. `--format json` has every digit"
            );
            let sharing = Sharing::among(finder.drop_groups());
            match &subjects[..] {
                [subject] if !subject.lacks_level() => alone(subject, &sharing, args),
                subjects => side_by_side(subjects, &sharing, args),
            }
        }
    }
}

fn ensure_none_for_tables(args: &ShowArgs) -> Result<()> {
    ensure!(
        args.player.luck.is_none() && args.player.memory.is_empty(),
        "a wait has its own `luck` and `memory`\nhelp: set them in the config, or ask with `prd-tables wait`"
    );
    ensure!(
        !args.exact,
        "a wait is not worked out as fractions\n\
         help: leave out `--exact`. `--format json` has every digit"
    );
    ensure!(
        args.bound.is_none_or(|bound| bound == Bound::AtMost),
        "a wait is charted only as the chance of being done\nhelp: leave out `--view`"
    );
    Ok(())
}

fn ensure_ordered(facts: &Facts<'_>, bound: Bound) -> Result<()> {
    ensure!(
        bound == Bound::Exactly || facts.odds.outcomes().is_none(),
        "outcomes have no order to be at least or at most in\nhelp: leave out `--view`"
    );
    Ok(())
}

fn alone<'s>(subject: &'s Subject, sharing: &Sharing<'s>, args: &ShowArgs) -> Result<String> {
    let mut viewer = player::viewer(std::slice::from_ref(subject), &args.player)?;
    let facts = subject.view(&mut viewer)?;
    let (name, bound) = (&subject.name, args.bound.unwrap_or(Bound::Exactly));
    ensure_ordered(&facts, bound)?;
    let mut workings = || Workings::of(&facts, &mut viewer, sharing);
    Ok(match args.format {
        ShowFormat::Text => alone::text(name, &facts, &workings()?, args.exact)?,
        ShowFormat::Json => {
            format!("{:#}\n", alone::json(name, &facts, Some(&workings()?), args.exact)?)
        }
        ShowFormat::Csv => facts.columns(true, args.exact)?.to_csv(),
        ShowFormat::Svg => alone::svg(name, &facts, bound),
    })
}

fn side_by_side<'s>(
    subjects: &'s [Subject],
    sharing: &Sharing<'s>,
    args: &ShowArgs,
) -> Result<String> {
    let several = Several::new(subjects, args)?;
    let (odds, shape) = (|| several.facts.iter().map(|facts| &facts.odds), std::mem::discriminant);
    if let Some(odd) = odds().position(|each| shape(each) != shape(&several.facts[0].odds)) {
        bail!(
            "`{}` and `{}` do not go side by side\n\
             help: rolls go with rolls, loot with loot or drop lists, and chances with chances or curves",
            subjects[0].name,
            several.sources[odd].0.name
        );
    }
    if let ShowFormat::Json = args.format {
        return Ok(format!("{:#}\n", json(&several)?));
    }
    ensure_ordered(&several.facts[0], several.bound)?;
    match several.facts[0].odds {
        Odds::Totals(_) => totals::show(&several, &Vec::from_iter(odds().filter_map(Odds::totals))),
        Odds::Waits(_) => waits(&several, &Vec::from_iter(odds().filter_map(Odds::waits))),
        Odds::Outcomes(_) => {
            let shown =
                outcomes::show(&several, &Vec::from_iter(odds().filter_map(Odds::outcomes)))?;
            let promises = match (subjects, subjects[0].list(), args.format) {
                ([_], Some(list), ShowFormat::Text) => {
                    clauses(list, LevelRange::ALL, Depth::Nested, sharing)
                }
                _ => Vec::new(),
            };
            if promises.is_empty() {
                return Ok(shown);
            }
            Ok(format!("{shown}\n{}\n", joined(promises.iter().map(Clause::text), "\n")))
        }
    }
}

fn waits(several: &Several<'_>, tables: &[&Waits<'_>]) -> Result<String> {
    let end = tables.iter().map(|waits| waits.end()).fold(1, u64::max);
    let shown = Comparison::of_waits(tables, end, several.bound, several.extent());
    if let ShowFormat::Svg = several.format {
        return Ok(several.svg(shown, "The wait for a success"));
    }
    ensure!(!several.exact, NO_FRACTIONS);
    let each = several.names.iter().map(String::as_str).zip(tables.iter().copied());
    Ok(several.text(&shown.about(), &[several.grid(&shown), summaries(each)]))
}

fn json(several: &Several<'_>) -> Result<Json> {
    let object = |(&(subject, band), facts): (&(&Subject, Option<LevelRange>), _)| {
        let mut object = alone::json(&subject.name, facts, None, several.exact)?;
        if let Some(level) = &subject.level {
            object["level"] = level.value.into();
        }
        if let Some(LevelRange { first, last }) = band {
            object["level"] = first.into();
            object["last_level"] = (last < u32::MAX).then_some(last).into();
        }
        Ok(object)
    };
    several.sources.iter().zip(&several.facts).map(object).collect()
}
