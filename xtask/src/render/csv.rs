//! Rows as CSV.

use super::text::Text;

pub fn write<'r>(rows: impl Iterator<Item = &'r [Text]>) -> String {
    // The writer quotes a cell that holds its comment character. Many spreadsheets split at `;`.
    let mut writer = ::csv::WriterBuilder::new().comment(Some(b';')).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.iter().map(Text::to_cell)).expect("a grid's rows are equally long");
    }
    let bytes = writer.into_inner().expect("writing to memory cannot fail");
    String::from_utf8(bytes).expect("each cell is UTF-8")
}
