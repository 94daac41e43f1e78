//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{ArgMatches, Args, CommandFactory, FromArgMatches, Parser, ValueEnum};
use prd_tables_build::__tool::{parse_share, table_name};

use crate::view::Bound;

/// Generates, shows, compares and rolls a game's tables of chance.
#[derive(Parser)]
#[command(
    name = "prd-tables",
    version,
    after_help = "Examples:
  prd-tables gen
  prd-tables show 4d6k3 --exact
  prd-tables show 17.5%
  prd-tables wait 1/512 --within 1000
  prd-tables diff old.toml tables.toml
  prd-tables roll x20+x10 -n 1000000

Exit status: 0 fine, 1 stale, different or a broken promise, 2 bad input."
)]
pub enum Command {
    /// Write the files that tables.toml asks for
    #[command(after_help = "Examples:
  prd-tables gen
  prd-tables gen --check --config game/tables.toml

A tables.toml:
  [output]
  rust = \"src/tables.rs\"
  [chance]
  DODGE = \"12.5%\"
  [prd]
  SWORD_CRIT = \"17.5%\"
  [dice]
  ATTACK = \"x20+x10\"
  [pity]
  BOSS_HEAD = { base = \"1/50\", hard = 50 }
  [loot.chest]
  gold = \"rest\"
  sword = \"1 in 128\"
  [drops]
  dragon = [{ item = \"bones\" }, { item = \"egg\", chance = \"1/5000\" }]
  [waits]
  egg = { from = \"dragon\", get = \"egg\", within = 15000, promise = \"95%\" }")]
    Gen(GenArgs),
    /// Show the odds of a roll, a chance, or a named table or wait
    #[command(after_help = "Examples:
  prd-tables show 4d6k3 --exact
  prd-tables show \"p(x20+x10>=20)\"
  prd-tables show five_star
  prd-tables show dragon --luck 150
  prd-tables show banner --memory five_star=35
  prd-tables show \"zombie[85]\"
  prd-tables show 2d6 d12 attack --view at-least
  prd-tables show \"earthdawn4(@n)\" --for n=1..10
  prd-tables show 25% --format svg > crit.svg")]
    Show(ShowArgs),
    /// Say how long it takes a player to get something
    #[command(after_help = "Examples:
  prd-tables wait 1/512 --within 1000
  prd-tables wait five_star fifty_fifty --count 7 --within 1000
  prd-tables wait dragon --get Ruby --count 2 --get Opal --count 5 --luck 150
  prd-tables wait crypt --get \"@pieces\" --any
  prd-tables wait banner --get Hero --memory five_star=35 --share 75%
  prd-tables wait polish --until 3 --tally Scratch
  prd-tables wait 65% 2d6+3 --count 100")]
    Wait(WaitArgs),
    /// Say what a change of config does to the odds
    #[command(after_help = "Examples:
  git show main:./tables.toml > old.toml
  prd-tables diff old.toml tables.toml --format markdown")]
    Diff(DiffArgs),
    /// Roll with the real runtime, and compare with the odds
    #[command(after_help = "Examples:
  prd-tables roll \"ladder(d4,d6,d8)\" -n 1000000
  prd-tables roll 10% --seed 42")]
    Roll(RollArgs),
    /// Write a spreadsheet's drop lists into tables.toml
    #[command(after_help = "Examples:
  prd-tables import drops.csv
  prd-tables import cards.csv --group card --config game/tables.toml
  prd-tables import loot.csv --column table=Entry --column chance=Rate --ignore Icon --out-of 10000
  prd-tables import wide.csv --column \"item=Item#\" --column \"weight=Prob#\"
  prd-tables import drops.csv --check

A sheet:
  Table,Item,Chance,Weight,Count
  dragon,Dragon bones,,,
  ,Coins,,60,100-250
  ,Nothing,,32,
  ,Draconic visage,1/5000,,")]
    Import(ImportArgs),
}

impl Command {
    /// Reads the command line. A roll such as `-d6` looks like a flag, and once clap lets a list of
    /// values start with `-`, it takes real flags for values too. So those rolls go behind a space.
    pub fn from_env() -> Result<Self, clap::Error> {
        let mut args: Vec<OsString> = std::env::args_os().collect();
        if args.get(1).is_some_and(|name| name == "show") {
            for arg in &mut args {
                let text = arg.to_str().unwrap_or_default();
                if text.starts_with('-') && !text.starts_with("--") && text != "-h" {
                    *arg = format!(" {text}").into();
                }
            }
        }
        let matches = Self::command().try_get_matches_from(args)?;
        matches.subcommand_matches("wait").map_or(Ok(()), check_count)?;
        Self::from_arg_matches(&matches)
    }
}

/// `--get Ruby --count 2 --get Opal` may want one opal or two.
fn check_count(wait: &ArgMatches) -> Result<(), clap::Error> {
    let places = |flag| wait.indices_of(flag).into_iter().flatten().collect::<Vec<_>>();
    match (&places("get")[..], &places("count")[..]) {
        ([first, .., last], [count]) if first < count && count < last && !wait.get_flag("any") => {
            Err(clap::Error::raw(
                ErrorKind::ArgumentConflict,
                "one `--count` between two `--get`s may be for the first, or for all\n\
                 help: give each `--get` a `--count` of its own, or put this one last to have it for all\n",
            ))
        }
        _ => Ok(()),
    }
}

/// It may be behind the space that [`Command::from_env`] puts before a `-`.
fn luck(text: &str) -> Result<i32, &'static str> {
    let number = text.trim().trim_end_matches('%').replace('−', "-");
    ungrouped(&number)
        .parse()
        .map_err(|_| "luck is a whole number of percent that fits an i32, such as 150 or -50")
}

fn whole(text: &str) -> Result<u64, &'static str> {
    ungrouped(text.trim()).parse().map_err(|_| "write one whole number, such as 7 or 1,000")
}

/// Takes out the marks between thousands, if that is what they are. `2,5` is left to be refused.
fn ungrouped(number: &str) -> String {
    let groups: Vec<&str> = number.split([',', '_', ' ', '\u{a0}', '\u{202f}']).collect();
    let is_grouped = (1..=3).contains(&groups[0].trim_start_matches(['+', '-']).len())
        && groups[1..].iter().all(|group| group.len() == 3);
    if is_grouped { groups.concat() } else { number.to_owned() }
}

fn level(text: &str) -> Result<u32, &'static str> {
    ungrouped(text.trim()).parse().map_err(|_| "write one whole number, from 0 to 4,294,967,295")
}

/// An outcome's name may have a `=` of its own.
fn counter(typed: &str) -> Result<(String, u32), &'static str> {
    let (name, value) = typed.rsplit_once('=').ok_or("write it as in `five_star=35`")?;
    Ok((name.trim().to_owned(), level(value)?))
}

fn share(text: &str) -> Result<f64, String> {
    match parse_share(text).map_err(|fault| fault.to_string())? {
        0.0 => Err("write a share of players above 0%, such as 75%".to_owned()),
        share => Ok(share),
    }
}

/// Whom a question is about.
#[derive(Args)]
pub struct Player {
    /// For a drop list: a bonus to its lucky rows, in percent. 100 doubles them, and -100 stops them
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = luck)]
    pub luck: Option<i32>,
    /// A counter that the player starts with, such as five_star=35 or boss/Trophy=1. Repeat it for several
    #[arg(long, value_name = "COUNTER=N", value_parser = counter)]
    pub memory: Vec<(String, u32)>,
}

#[derive(Args)]
pub struct GenArgs {
    /// The config [default: the nearest tables.toml, here or in a folder above]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Write nothing; show what is stale, and exit 1 if anything is or a promise is broken
    #[arg(long)]
    pub check: bool,
}

#[derive(Args)]
pub struct ShowArgs {
    /// A roll such as 2d6+3, a chance such as 25%, or the name of a table or a wait. Several tables go side by side
    #[arg(value_name = "EXPR|CHANCE|NAME", required = true)]
    pub subjects: Vec<String>,
    /// Show the roll at each value of its parameter, as in level=1..5 or sides=4,6,8
    #[arg(long = "for", value_name = "NAME=VALUES")]
    pub parameter: Option<String>,
    /// Which chances to chart, or to put side by side [default: at-least by level, else exactly]
    #[arg(long = "view", value_name = "VIEW", value_enum)]
    pub bound: Option<Bound>,
    /// The config that has the name [default: the nearest tables.toml]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    #[command(flatten)]
    pub player: Player,
    /// Give each chance as a fraction too
    #[arg(long)]
    pub exact: bool,
    /// What to print
    #[arg(long, value_enum, default_value = "text")]
    pub format: ShowFormat,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ShowFormat {
    Text,
    Json,
    Csv,
    Svg,
}

#[derive(Args)]
pub struct WaitArgs {
    /// Chances or tables. Every attempt starts at the first, and goes on only while it succeeds. The
    /// last may be a roll, loot or a drop list
    #[arg(value_name = "GATE", required = true)]
    pub gates: Vec<String>,
    /// An outcome that is wanted, or @ and a table for each of its outcomes. Repeat it for a set
    #[arg(long, value_name = "OUTCOME")]
    pub get: Vec<String>,
    /// Count the outcomes together, toward one --count
    #[arg(long)]
    pub any: bool,
    /// How many, or what total: once for all, or once for each --get [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole)]
    pub count: Vec<u64>,
    /// In place of --get: the level to reach, in a list that keeps its own
    #[arg(long, value_name = "LEVEL", allow_negative_numbers = true, value_parser = level)]
    pub until: Option<u32>,
    /// Also say how many of this outcome a player gets on the way. Repeat it for several
    #[arg(long, value_name = "OUTCOME")]
    pub tally: Vec<String>,
    #[command(flatten)]
    pub player: Player,
    /// Also give the chance of being done within this many attempts
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole)]
    pub within: Option<u64>,
    /// Also say by which attempt this share of players is done, such as 75%
    #[arg(long, value_name = "SHARE", value_parser = share)]
    pub share: Option<f64>,
    /// The config that has the names [default: the nearest tables.toml]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// What to print
    #[arg(long, value_enum, default_value = "text")]
    pub format: ShowFormat,
}

#[derive(Args)]
pub struct DiffArgs {
    /// The config before the change
    pub old: PathBuf,
    /// The config after it
    pub new: PathBuf,
    /// What to print
    #[arg(long, value_enum, default_value = "text")]
    pub format: DiffFormat,
    /// Exit 1 if any odds, waits or promises differ
    #[arg(long)]
    pub exit_code: bool,
    /// List every change in full, where the largest would do
    #[arg(long)]
    pub all: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum DiffFormat {
    Text,
    Markdown,
}

#[derive(Args)]
pub struct RollArgs {
    /// A roll such as 2d6+3, a chance such as 25%, or the name of a table
    #[arg(value_name = "EXPR|CHANCE|NAME", allow_hyphen_values = true)]
    pub subject: String,
    /// The config that has the name [default: the nearest tables.toml]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    #[command(flatten)]
    pub player: Player,
    /// Repeat an earlier run [default: chosen at random, and printed]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many times to roll
    #[arg(short = 'n', value_name = "COUNT", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
    pub count: u64,
    /// What to print
    #[arg(long, value_enum, default_value = "text")]
    pub format: RollFormat,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum RollFormat {
    Text,
    Json,
    Csv,
}

#[derive(Args, Clone)]
pub struct ImportArgs {
    /// The sheet, saved as CSV in UTF-8
    #[arg(value_name = "SHEET")]
    pub sheet: PathBuf,
    /// The lists go under drops.GROUP
    #[arg(long, default_value = "item", value_parser = name)]
    pub group: String,
    /// The config [default: the nearest tables.toml, or else a new one here]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Read that column as table, pick, min, max, min_level, max_level or a key of a row. Several
    /// for table are joined. A # stands for any number, as in item=Item#
    #[arg(long, value_name = "KEY=HEADING", value_parser = column)]
    pub column: Vec<(String, String)>,
    /// Leave that column out
    #[arg(long, value_name = "HEADING", allow_hyphen_values = true)]
    pub ignore: Vec<String>,
    /// The whole sheet is this one list
    #[arg(long, value_name = "NAME", value_parser = name)]
    pub table: Option<String>,
    /// A bare number in the chance column is out of N: 1 for fractions, 100 for percentages
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub out_of: Option<u64>,
    /// Write nothing; show what would change, and exit 1 if the config would
    #[arg(long)]
    pub check: bool,
    /// List every change, however many there are
    #[arg(long)]
    pub all: bool,
}

fn column(typed: &str) -> Result<(String, String), &'static str> {
    let (key, heading) = typed.split_once('=').ok_or("write it as in `chance=\"Drop rate\"`")?;
    Ok((key.to_owned(), heading.to_owned()))
}

fn name(typed: &str) -> Result<String, &'static str> {
    let name = table_name(typed);
    let is_valid = name.contains(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_valid
        .then(|| typed.trim().to_owned())
        .ok_or("a name has a letter or a digit, and no `[`, `]` or `@`")
}
