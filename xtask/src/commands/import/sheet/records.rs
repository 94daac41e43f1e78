//! CSV as rows of cells, numbered as a spreadsheet numbers them.

use csv::{Reader, ReaderBuilder, StringRecord};

const LINE_ENDS: [char; 2] = ['\r', '\n'];

pub struct Record {
    pub row: usize,
    cells: StringRecord,
    /// The column of a stray quote, which has taken the rows below into its cell.
    pub open_quote: Option<usize>,
}

pub struct Records<'t> {
    text: &'t str,
    pub separator: u8,
    reader: Reader<&'t [u8]>,
    /// The last record's row, and where its text ends.
    row: usize,
    end: usize,
}

impl<'t> Records<'t> {
    pub fn of(text: &'t str) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        // Excel obeys this line, and does not show it as a row.
        let (first, rest) = text.split_once(LINE_ENDS).unwrap_or((text, ""));
        if let [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator @ 0..=0x7f, ..] =
            first.trim_start_matches('"').as_bytes()
        {
            let is_crlf = text[first.len()..].starts_with("\r\n");
            return Self::new(&rest[usize::from(is_crlf)..], *separator);
        }
        // The separator is the one that splits the most rows. Text is full of commas, so they lose a tie.
        let splits = |&separator: &u8| -> usize {
            Self::new(text, separator).take(1_000).map(|record| record.width().min(3) - 1).sum()
        };
        Self::new(text, (*b",|;\t").into_iter().max_by_key(splits).unwrap_or(b','))
    }

    /// The same records, from the first.
    pub fn again(&self) -> Self {
        Self::new(self.text, self.separator)
    }

    fn new(text: &'t str, separator: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(separator);
        Self { text, separator, reader: builder.from_reader(text.as_bytes()), row: 1, end: 0 }
    }

    /// Whether `raw` holds this cell in quotes that close at its end.
    fn is_closed(&self, cell: &str, raw: &str) -> bool {
        let (quoted, separator) = (cell.replace('"', "\"\""), char::from(self.separator));
        raw.ends_with(&format!("\"{quoted}\"")) || raw.contains(&format!("\"{quoted}\"{separator}"))
    }
}

impl Iterator for Records<'_> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        let mut cells = StringRecord::new();
        // Flexible reading of text in memory has no errors.
        self.reader.read_record(&mut cells).ok().filter(|&is_read| is_read)?;
        let read = self.text.get(self.end..self.reader.position().byte() as usize)?;
        let read = read.trim_end_matches(LINE_ENDS);
        let raw = read.trim_start_matches(LINE_ENDS);
        // The reader skips empty lines, which a spreadsheet shows as rows.
        let gap = &read[..read.len() - raw.len()];
        self.row += gap.len() - gap.matches("\r\n").count();
        self.end += read.len();
        let is_tall = raw.contains('\n') || raw.contains('\r');
        let tall = cells.iter().enumerate().filter(|(_, cell)| is_tall && cell.contains(LINE_ENDS));
        // Each check reads the whole record, so only the first few are made.
        let open = tall.take(16).find(|(_, cell)| !self.is_closed(cell, raw));
        Some(Record { row: self.row, open_quote: open.map(|(column, _)| column), cells })
    }
}

impl Record {
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// Trimmed, and with plain spaces for those that only look it. A short row's last are empty.
    pub fn cell(&self, column: usize) -> String {
        let typed = self.cells.get(column).unwrap_or_default();
        let cell =
            typed.trim_matches(|c: char| c.is_whitespace() || "\u{200b}\u{feff}".contains(c));
        // To CSV, quotes after `, ` are text, which is not what whoever typed them meant.
        let unquoted = cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"'));
        let cell = unquoted.filter(|_| typed.starts_with(' ')).map_or(cell, str::trim);
        if cell.is_ascii() {
            return cell.to_owned();
        }
        cell.replace(['\u{a0}', '\u{2007}', '\u{2009}', '\u{202f}'], " ")
    }

    /// Those that are not empty, with their columns.
    pub fn filled(&self) -> impl Iterator<Item = (usize, String)> {
        let columns = (0..self.width()).filter(|&column| !self.cells[column].is_empty());
        columns.map(|column| (column, self.cell(column))).filter(|(_, cell)| !cell.is_empty())
    }
}
