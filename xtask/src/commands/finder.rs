//! Gives typed text its meaning in the nearest config, which is solved only if the text names something there.

use std::cell::OnceCell;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use prd_tables_build::__tool::{
    Config, Directory, DropGroup, Fault, Lookup, Meaning, NamedWait, needs_a_level, quoted,
    read_config, read_directory,
};

use super::subject::Subject;
use crate::files::{config, paths};

pub struct Finder {
    /// What messages call the config, and its text.
    source: Result<(String, String)>,
    /// Its names, or none if it cannot be read.
    directory: Rc<Directory>,
    /// There is a config, but not even its names can be read.
    is_unreadable: bool,
    config: OnceCell<Result<Config>>,
}

impl Finder {
    /// With no `path`, the config is the nearest.
    pub fn new(path: Option<&Path>) -> Self {
        let path = path.map_or_else(config::find, |path| Ok(path.to_owned()));
        let is_there = path.is_ok();
        let source = path.and_then(|path| Ok((paths::shown(&path), config::text(&path)?)));
        let directory = source.as_ref().ok().and_then(|(_, text)| read_directory(text));
        Self {
            source,
            is_unreadable: is_there && directory.is_none(),
            directory: directory.unwrap_or_default().into(),
            config: OnceCell::new(),
        }
    }

    /// One table, at one level.
    pub fn one(&self, text: &str) -> Result<Subject> {
        let subject = self.subjects(text, true)?.remove(0);
        if subject.lacks_level() {
            return Err(needs_a_level(&subject.name).into());
        }
        Ok(subject)
    }

    /// Several for an array, and never none.
    pub fn all(&self, text: &str) -> Result<Vec<Subject>> {
        self.subjects(text, false)
    }

    /// Those of the config, if a name has been looked up in it.
    pub fn drop_groups(&self) -> &[Arc<DropGroup>] {
        self.config.get().and_then(|config| config.as_ref().ok()).map_or(&[], |it| &it.drop_groups)
    }

    /// The wait that `text` names, if any.
    pub fn wait(&self, text: &str) -> Result<Option<(&Config, &NamedWait)>> {
        let named = self.directory.find(text).ok().flatten();
        if !named.is_some_and(|named| self.directory.listing(&named).is_wait()) {
            return Ok(None);
        }
        self.read(&[text], |lookup| lookup.meaning(text, true))?;
        let config = self.config(text)?;
        Ok(config.find_wait(text).map(|wait| (config, wait)))
    }

    /// Gives `read` all that it needs to look up these `texts`.
    pub fn read<T>(
        &self,
        texts: &[&str],
        read: impl FnOnce(&mut Lookup<'_>) -> Result<T, Fault>,
    ) -> Result<T> {
        let name = texts.iter().find(|text| matches!(self.directory.find(text), Ok(Some(_))));
        let config = name.map(|name| self.config(name)).transpose()?;
        let entries = config.map_or(&[][..], |config| &config.entries);
        read(&mut Lookup::new(&self.directory, entries)).map_err(|fault| {
            let is_unknown = fault.cause().ends_with("unknown table");
            // A short name such as `xp` is taken for a bad roll when the config's names are hidden.
            match (is_unknown || self.is_unreadable).then(|| self.solved()) {
                Some(Err(why)) if is_unknown => anyhow!("{}\n\n{why:#}", fault.cause()),
                Some(Err(why)) => anyhow!("{fault}\n\n{why:#}"),
                _ => fault.into(),
            }
        })
    }

    fn subjects(&self, text: &str, is_one: bool) -> Result<Vec<Subject>> {
        let named = match self.read(&[text], |lookup| lookup.meaning(text, false))? {
            Meaning::Chance(_) => return Ok(vec![Subject::chance(text)?]),
            Meaning::Roll(roll) => return Ok(vec![Subject::roll(*roll)]),
            Meaning::Named(named) => named,
        };
        let found = self.config(text)?.entry(&named);
        if is_one || found.is_none() {
            self.directory.check_one_table(&named)?;
        }
        let (entry, indexes) = found.expect("only a wait has no entry");
        Ok(indexes.map(|index| Subject::of(entry, index, named.level, &self.directory)).collect())
    }

    fn solved(&self) -> Result<&Config, &anyhow::Error> {
        let (file, text) = self.source.as_ref()?;
        self.config.get_or_init(|| Ok(read_config(text, file)?)).as_ref()
    }

    /// The config, in which `name` is to be looked up.
    fn config(&self, name: &str) -> Result<&Config> {
        self.solved().map_err(|faults| {
            anyhow!(
                "{} cannot be looked up until the config is mended.\n\n{faults:#}",
                quoted(name)
            )
        })
    }
}
