//! Decides whether typed text is a chance, a roll or the name of a table.

use std::cell::OnceCell;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow, ensure};
use prd_tables_build::__tool::{
    self as tool, Config, MAX_CONFIG_BYTES, NamedWait, constant_name, quoted,
};

use super::subject::Subject;
use crate::files::{config, paths};
use crate::render::warn;
use crate::view::Viewer;

/// Finds subjects. It solves the config at most once, and only if the text may name a table.
pub struct Finder {
    path: Option<PathBuf>,
    config: OnceCell<Result<Config>>,
}

impl Finder {
    /// With no `path`, the config is the nearest.
    pub fn new(path: Option<&Path>) -> Self {
        let path = path.map(Path::to_owned).or_else(|| config::find().ok());
        Self { path, config: OnceCell::new() }
    }

    pub fn one(&self, text: &str) -> Result<Subject> {
        let mut all = self.all(text)?;
        ensure!(
            all.len() == 1,
            "`{text}` is a list of {} tables\nhelp: name one of them, as in `{text}[0]`",
            all.len()
        );
        Ok(all.remove(0))
    }

    /// Several for a list, and never none. Text that is a chance or a roll is not a name, unless it
    /// has `@` in front.
    pub fn all(&self, text: &str) -> Result<Vec<Subject>> {
        let text = text.trim();
        let typed = if is_chance(text) { Subject::chance(text) } else { Subject::roll(text) };
        match (typed, &self.path) {
            (Ok(subject), Some(path)) => {
                self.warn_of_namesake(path, text, &subject);
                Ok(vec![subject])
            }
            (Err(refusal), Some(path)) => self.named(path, text, refusal),
            (typed, None) => Ok(vec![typed?]),
        }
    }

    /// The wait that `text` names, once [`Self::all`] has refused it as one.
    pub fn wait(&self, text: &str) -> Option<(&Config, &NamedWait)> {
        let config = self.config.get()?.as_ref().ok()?;
        let text = text.trim();
        Some((config, config.find_wait(text.strip_prefix('@').unwrap_or(text))?))
    }

    /// Whether the config seems to have `name` as a key. This does not solve it.
    pub fn has_key(&self, name: &str) -> bool {
        self.path.as_ref().is_some_and(|path| has_key(path, name))
    }

    /// `None` if there is no config.
    pub fn solved(&self) -> Option<&Result<Config>> {
        self.path.as_ref().map(|path| self.config(path))
    }

    fn config(&self, path: &Path) -> &Result<Config> {
        self.config.get_or_init(|| config::load(path))
    }

    fn warn_of_namesake(&self, path: &Path, text: &str, typed: &Subject) {
        if text.starts_with('-') || !has_key(path, text) {
            return;
        }
        let Ok(config) = self.config(path) else { return };
        let differs = config.find(text).is_some_and(|(entry, _)| {
            let mut viewer = Viewer::default();
            let views = [viewer.of(&entry.tables[0]), typed.view(&mut viewer)];
            let [named, rolled] = views.map(|view| view.ok().map(|view| view.identity()));
            entry.is_list || named != rolled
        });
        if differs || config.find_wait(text).is_some() {
            let kind = if differs { "table" } else { "wait" };
            let what = if is_chance(text) { "chance" } else { "roll" };
            warn([format!(
                "{} is both a {what} and a {kind} of {}, and this is the {what}\nhelp: for the {kind}, write \"@{text}\"",
                quoted(text),
                paths::shown(path)
            )]);
        }
    }

    /// `refusal` says why `text` is no roll. It leads only if a roll was the likelier intent.
    fn named(&self, path: &Path, text: &str, refusal: Error) -> Result<Vec<Subject>> {
        let name = text.strip_prefix('@').unwrap_or(text);
        let is_plain = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && name.chars().all(|c| c.is_ascii_alphanumeric() || " _-[]".contains(c));
        // No die starts with three letters, though a function does.
        let is_wordy = name.chars().take_while(char::is_ascii_alphabetic).count() >= 3;
        let is_key = has_key(path, name);
        if name.contains('@') || !(is_plain || is_wordy || is_key) {
            return Err(refusal);
        }
        let (file, shown) = (paths::shown(path), quoted(name));
        // Such as `max(d6`, which is much likelier to be a roll with a slip in it.
        if !is_plain && !is_key {
            let Ok(config) = self.config(path) else { return Err(refusal) };
            return subjects(config, name)
                .ok_or_else(|| near_miss(config, name, &file).unwrap_or(refusal));
        }
        let config = self.config(path).as_ref().map_err(|faults| {
            if is_key || is_wordy {
                anyhow!("{faults:#}\n\n{shown} cannot be looked up until {file} is mended.")
            } else {
                anyhow!(
                    "{refusal}\n\nIt may be a table of {file}, which cannot be read:\n{faults:#}"
                )
            }
        })?;
        if let Some(subjects) = subjects(config, name) {
            return Ok(subjects);
        }
        Err(near_miss(config, name, &file)
            .unwrap_or_else(|| anyhow!("{refusal}\n\nNor has {file} a table named {shown}.")))
    }
}

/// What to say of a name that is no table's, if it is a wait's or is close to any.
fn near_miss(config: &Config, name: &str, file: &str) -> Option<Error> {
    if let Some(NamedWait { name, question, .. }) = config.find_wait(name) {
        return Some(anyhow!(
            "`{name}` is a wait, so it cannot be rolled or put side by side\n\
             help: `prd-tables show {name}` answers it. Or name one of its gates, such as {}",
            quoted(&question.last().name)
        ));
    }
    let (shown, waits) = (quoted(name), config.waits.iter().map(|wait| &*wait.name));
    let names = config.near_miss(name).into_iter().chain(waits);
    let near = tool::near_miss(&constant_name(name.split('[').next()?), names)?;
    let Some((near, all)) = config.find(near) else {
        return Some(anyhow!(
            "{file} has no table or wait named {shown}\nhelp: did you mean `{near}`?"
        ));
    };
    let near = near.label(all.end - 1);
    Some(anyhow!("{file} has no table named {shown}\nhelp: did you mean `{near}`?"))
}

fn subjects(config: &Config, name: &str) -> Option<Vec<Subject>> {
    let (entry, indexes) = config.find(name)?;
    Some(indexes.map(|index| Subject::of(entry, index)).collect())
}

/// Whether the config seems to have `name` as a key, in any spelling. This needs no solving, which
/// can take seconds, and it works on a faulty file.
fn has_key(path: &Path, name: &str) -> bool {
    let folded =
        |text: &str| text.replace([' ', '\t', '_', '-', '"', '\''], "").to_ascii_lowercase();
    let mut bytes = Vec::new();
    // A pipe can be read only once, and that is for `config::load` to do.
    if path.is_file() {
        let limit = MAX_CONFIG_BYTES as u64;
        let _ = File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes));
    }
    let text = folded(&String::from_utf8_lossy(&bytes));
    let key = folded(name.split('[').next().unwrap_or(name));
    !key.is_empty()
        && text.match_indices(&key).any(|(start, _)| {
            let (before, after) = (&text[..start], &text[start + key.len()..]);
            (before.ends_with(['\n', '.', '{', ',']) && after.starts_with(['=', '.']))
                || (before.ends_with('.') && after.starts_with(']'))
        })
}

/// Whether `text` is meant as a chance. `1/200` is a roll.
fn is_chance(text: &str) -> bool {
    let is_numeric = |text: &str| {
        text.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || "-−–.,%％".contains(c))
    };
    let is_odds = text.to_ascii_lowercase().split_once("in").is_some_and(|(part, all)| {
        [part, all].iter().all(|term| is_numeric(term) && !term.trim().is_empty())
    });
    is_odds || (is_numeric(text) && !text.contains("..") && text.contains(['.', ',', '%', '％']))
}
