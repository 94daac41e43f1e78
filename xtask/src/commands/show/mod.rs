//! `show`: the odds of rolls, chances and named tables.

mod chance;
mod loot;
pub mod pity;
mod roll;
mod side_by_side;

use anyhow::{Result, bail};
use prd_tables::Chance;
use prd_tables_build::__tool::Table;

use crate::commands::args::{ShowArgs, View};
use crate::commands::subject::{Finder, Subject};

pub fn run(args: &ShowArgs) -> Result<String> {
    let subjects = match (&args.parameter, &args.subjects[..]) {
        (Some(parameter), [roll]) => {
            return side_by_side::show(&Subject::by_level(roll, parameter)?, args);
        }
        (Some(_), _) => bail!("`--for` takes one roll\nhelp: quote a roll that has spaces"),
        (None, texts) => {
            let mut finder = Finder::new(args.config.as_deref());
            let each = texts.iter().map(|text| finder.all(text)).collect::<Result<Vec<_>>>()?;
            each.into_iter().flatten().collect::<Vec<_>>()
        }
    };
    let [Subject { name, table, .. }] = &subjects[..] else {
        return side_by_side::show(&subjects, args);
    };
    let (exact, format, view) = (args.exact, args.format, args.view.unwrap_or(View::Exactly));
    match table {
        &Table::Chance(ppm) | &Table::Prd(ppm) => {
            Ok(chance::show(Chance::from_ppm(ppm), exact, format, view))
        }
        Table::Dice(roll) => roll::show(roll, exact, format, view),
        Table::Pity(curve) => Ok(pity::show(name, curve, exact, format, view)),
        Table::Loot(_) if view != View::Exactly => {
            bail!("loot has no order to be at least or at most in\nhelp: leave out `--view`")
        }
        Table::Loot(table) => loot::show(name, table, exact, format),
    }
}

/// The shares of some waits in turn, from the shortest, as `view` has them.
fn viewed(shares: impl IntoIterator<Item = f64>, view: View) -> Vec<f64> {
    let mut within = 0.0;
    let chance = |share: f64| {
        let before = within;
        within += share;
        match view {
            View::Exactly => share,
            View::AtLeast => (1.0 - before).max(0.0),
            View::AtMost => within,
        }
    };
    shares.into_iter().map(chance).collect()
}

fn wait_label(view: View) -> String {
    match view {
        View::Exactly => "Share of waits".to_owned(),
        _ => format!("Share of waits of {} so many", view.words()),
    }
}
