//! The rows of a CSV text, on csv-core, which is small enough for wasm.

use csv_core::{ReadFieldResult, ReaderBuilder};

pub struct Row {
    /// Where the row starts, from 1.
    pub line: usize,
    /// Trimmed.
    pub cells: Vec<String>,
    /// The text ended inside a quoted cell, which has swallowed any later rows.
    pub has_open_quote: bool,
}

impl Row {
    pub fn is_blank(&self) -> bool {
        self.cells.iter().all(String::is_empty)
    }
}

pub fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    // With a line break after the last row, only an open quote can make the input run out inside a row.
    let input = [text.as_bytes(), b"\n"].concat();
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    let mut cell = vec![0; input.len()];
    let mut at = 0;
    std::iter::from_fn(move || {
        let breaks = input[at..].iter().take_while(|byte| b"\r\n".contains(byte));
        let line = reader.line() as usize + breaks.filter(|&&byte| byte == b'\n').count();
        let mut row = Row { line, cells: Vec::new(), has_open_quote: false };
        while at < input.len() {
            let (result, read, written) = reader.read_field(&input[at..], &mut cell);
            at += read;
            row.cells.push(String::from_utf8_lossy(&cell[..written]).trim().to_owned());
            match result {
                ReadFieldResult::Field { record_end: true } => return Some(row),
                ReadFieldResult::Field { record_end: false } => {}
                _ => row.has_open_quote = true,
            }
        }
        (!row.is_blank()).then_some(row)
    })
}
