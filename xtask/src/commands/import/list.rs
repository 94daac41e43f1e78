//! A drop list on its way from the sheet to the config.

use std::fmt;

/// A cell, as a spreadsheet shows it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// Counted from 1.
    pub row: usize,
    /// Counted from 0.
    pub column: usize,
}

pub struct List {
    /// As the config spells it, if it has the list.
    pub name: String,
    /// Where the sheet first names it.
    pub place: Place,
    pub rows: Vec<Row>,
}

pub struct Row {
    /// That of its item, even if the cell is empty.
    pub place: Place,
    pub fields: Vec<Field>,
}

pub struct Field {
    pub key: &'static str,
    /// As TOML.
    pub value: String,
    pub place: Place,
}

impl Row {
    pub fn get(&self, key: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.key == key)
    }

    pub fn take(&mut self, key: &str) -> Option<Field> {
        let index = self.fields.iter().position(|field| field.key == key)?;
        Some(self.fields.remove(index))
    }

    /// One that the sheet implies, and has no cells for.
    pub fn implied(key: &'static str, value: String, place: Place) -> Self {
        Self { place, fields: vec![Field { key, value, place }] }
    }
}

/// The name of the list that holds one pick of another.
pub fn pick_name(list: &str, pick: &str) -> String {
    format!("{list} pick {pick}")
}

/// Any text as a TOML string.
pub fn string(text: &str) -> String {
    toml_edit::Value::from(text).to_string()
}

/// `A` for the first, and `AA` after `Z`.
pub fn letters(column: usize) -> String {
    let before = (column / 26).checked_sub(1).map(letters).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row, letters(self.column))
    }
}
