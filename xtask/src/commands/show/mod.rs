//! `show`: the odds of rolls, chances, and named tables and waits.

mod outcomes;
mod several;
mod totals;
mod waits;

use anyhow::{Result, bail, ensure};
use serde_json::Value as Json;

use super::args::{ShowArgs, ShowFormat};
use super::finder::Finder;
use super::subject::Subject;
use super::{luck, wait};
use crate::view::{Bound, Odds};
use several::Several;

pub fn run(args: &ShowArgs) -> Result<String> {
    match (&args.parameter, &args.subjects[..]) {
        (Some(parameter), [roll]) => side_by_side(&Subject::by_level(roll, parameter)?, args),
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
            match &subjects[..] {
                [subject] => alone(subject, args),
                subjects => side_by_side(subjects, args),
            }
        }
    }
}

fn ensure_none_for_tables(args: &ShowArgs) -> Result<()> {
    ensure!(
        args.luck.is_none(),
        "a wait has its own `luck`\nhelp: set it in the config, or ask with `prd-tables wait`"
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

fn alone(subject: &Subject, args: &ShowArgs) -> Result<String> {
    let view = subject.view(&mut luck::viewer(std::slice::from_ref(subject), args.luck)?)?;
    let (name, bound) = (&subject.name, args.bound.unwrap_or(Bound::Exactly));
    if let Odds::Outcomes(_) = view.odds() {
        bound.ensure_exactly()?;
    }
    match args.format {
        ShowFormat::Text => view.text(name, args.exact),
        ShowFormat::Json => Ok(format!("{:#}\n", view.json(name, args.exact)?)),
        ShowFormat::Csv => Ok(view.csv(args.exact)?.to_csv()),
        ShowFormat::Svg => view.svg(name, bound),
    }
}

fn side_by_side(subjects: &[Subject], args: &ShowArgs) -> Result<String> {
    let several = Several::new(subjects, args)?;
    let odds: Vec<Odds<'_>> = several.views.iter().map(|view| view.odds()).collect();
    let shape = std::mem::discriminant;
    if let Some(odd) = odds.iter().position(|each| shape(each) != shape(&odds[0])) {
        bail!(
            "`{}` and `{}` do not go side by side\n\
             help: rolls go with rolls, loot with loot or drop lists, and chances with chances or curves",
            subjects[0].name,
            subjects[odd].name
        );
    }
    match (args.format, &odds[0]) {
        (ShowFormat::Json, _) => Ok(format!("{:#}\n", json(subjects, &several)?)),
        (_, Odds::Totals(_)) => totals::show(&several, &odds),
        (_, Odds::Waits { .. }) => waits::show(&several, &odds),
        (_, Odds::Outcomes(_)) => outcomes::show(&several, &odds),
    }
}

fn json(subjects: &[Subject], several: &Several<'_>) -> Result<Json> {
    let object = |(index, subject): (usize, &Subject)| {
        let mut object = several.views[index].json(&subject.name, several.exact)?;
        object["name"] = subject.name.clone().into();
        if let Some(level) = &subject.level {
            object["level"] = level.value.into();
        }
        Ok(object)
    };
    subjects.iter().enumerate().map(object).collect()
}
