//! Figures and columns of them, which are stated once and can be written for people or for programs.

use serde_json::Value as Json;

use super::grid::Grid;
use super::numbers::data;
use super::text::Text;

/// How people are shown a number. Programs get every digit.
pub type Style = fn(f64) -> String;

#[derive(Clone)]
pub enum Value {
    Chance(f64, Style),
    Number(f64, Style),
    Words(String),
    /// The user's own text.
    Written(String),
    /// A whole number, or anything that only programs read.
    Data(Json),
}

impl Value {
    pub fn data(json: impl Into<Json>) -> Self {
        Self::Data(json.into())
    }

    pub fn to_text(&self) -> Text {
        match self {
            Self::Chance(number, style) | Self::Number(number, style) => style(*number).into(),
            Self::Words(words) => words.as_str().into(),
            Self::Written(text) => Text::written(text),
            Self::Data(json) => json.to_string().into(),
        }
    }

    pub fn to_json(&self) -> Json {
        match self {
            &Self::Chance(number, _) | &Self::Number(number, _) => number.into(),
            Self::Words(text) | Self::Written(text) => text.as_str().into(),
            Self::Data(json) => json.clone(),
        }
    }

    fn to_cell(&self) -> Text {
        match *self {
            Self::Number(f64::INFINITY, _) | Self::Data(Json::Null) => Text::default(),
            Self::Chance(number, _) | Self::Number(number, _) => data(number).into(),
            _ => self.to_text(),
        }
    }
}

/// Each column has a key for CSV and JSON, and a heading for people. Whoever would get an empty one
/// does not get that column.
#[derive(Default)]
pub struct Columns {
    columns: Vec<Column>,
    /// The size of each row's bar in a terminal.
    bars: Vec<f64>,
}

struct Column {
    key: String,
    heading: String,
    values: Vec<Value>,
}

impl Columns {
    pub fn with_bars<R>(rows: &[R], bar: impl Fn(&R) -> f64) -> Self {
        Self { columns: Vec::new(), bars: rows.iter().map(bar).collect() }
    }

    pub fn add<R>(&mut self, key: &str, heading: &str, rows: &[R], value: impl Fn(&R) -> Value) {
        let values = rows.iter().map(value).collect();
        self.columns.push(Column { key: key.to_owned(), heading: heading.to_owned(), values });
    }

    pub fn without(mut self, key: &str) -> Self {
        self.columns.retain(|column| column.key != key);
        self
    }

    pub fn renamed(mut self, key: &str, new_key: &str, heading: &str) -> Self {
        for column in self.columns.iter_mut().filter(|column| column.key == key) {
            (column.key, column.heading) = (new_key.to_owned(), heading.to_owned());
        }
        self
    }

    pub fn to_grid(&self) -> Grid {
        self.grid(|column| &column.heading, Value::to_text)
    }

    pub fn to_csv(&self) -> String {
        self.grid(|column| &column.key, Value::to_cell).to_csv()
    }

    /// A JSON object for each row.
    pub fn to_objects(&self) -> impl Iterator<Item = Json> {
        let object =
            |row: usize| self.keyed().map(|it| (&*it.key, it.values[row].to_json())).collect();
        (0..self.bars.len()).map(object)
    }

    /// A JSON array for each key.
    pub fn to_arrays(&self) -> impl Iterator<Item = (&str, Json)> {
        self.keyed().map(|it| (&*it.key, it.values.iter().map(Value::to_json).collect()))
    }

    fn keyed(&self) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(|column| !column.key.is_empty())
    }

    fn grid(&self, name: fn(&Column) -> &str, cell: fn(&Value) -> Text) -> Grid {
        let named = || self.columns.iter().filter(|column| !name(column).is_empty());
        let mut grid = Grid::new(named().map(name));
        for (row, &bar) in self.bars.iter().enumerate() {
            grid.bar(named().map(|column| cell(&column.values[row])), bar);
        }
        grid
    }
}
