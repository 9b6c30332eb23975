//! The rows of a `mysqldump` file that holds one table.

use std::{
    borrow::Cow,
    io::BufRead,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};

use crate::dump;

/// An open dump, read up to the end of its `CREATE TABLE`.
pub struct Table {
    pub name: String,
    pub path: PathBuf,
    columns: Vec<String>,
    reader: Box<dyn BufRead + Send>,
    line: Vec<u8>,
    line_number: u64,
    /// `mysqldump` opened the file with its comment, and has not yet closed it with the other.
    awaits_footer: bool,
}

impl Table {
    pub fn open(path: &Path) -> Result<Self> {
        let mut table = Self {
            name: String::new(),
            path: path.to_owned(),
            columns: Vec::new(),
            reader: dump::open(path)?,
            line: Vec::new(),
            line_number: 0,
            awaits_footer: false,
        };
        table.read_definition().with_context(|| table.place())?;
        Ok(table)
    }

    /// Calls `visit` with the named columns of each row. `NULL` reads as an empty string.
    pub fn read<const N: usize>(
        mut self,
        columns: [&str; N],
        visit: impl FnMut([&str; N]) -> Result<()>,
    ) -> Result<()> {
        self.read_rows(columns, visit).with_context(|| self.place())
    }

    fn place(&self) -> String {
        format!("cannot read {} at line {}", self.path.display(), self.line_number)
    }

    fn next_line(&mut self) -> Result<bool> {
        self.line.clear();
        self.line_number += 1;
        self.reader.read_until(b'\n', &mut self.line)?;
        if self.line.starts_with(b"-- MySQL dump") || self.line.starts_with(b"-- MariaDB dump") {
            self.awaits_footer = true;
        } else if self.line.starts_with(b"-- Dump completed") {
            self.awaits_footer = false;
        }
        Ok(!self.line.is_empty())
    }

    fn read_definition(&mut self) -> Result<()> {
        while self.next_line()? {
            let line = String::from_utf8_lossy(self.line.trim_ascii());
            let quoted_name = || line.split('`').nth(1).unwrap_or_default().to_owned();
            if line.starts_with("CREATE TABLE") {
                self.name = quoted_name();
            } else if line.starts_with('`') {
                self.columns.push(quoted_name());
            } else if line.starts_with(')') {
                return Ok(());
            }
        }
        bail!("it is not an SQL dump, or it is cut off: there is no whole CREATE TABLE")
    }

    fn read_rows<const N: usize>(
        &mut self,
        columns: [&str; N],
        mut visit: impl FnMut([&str; N]) -> Result<()>,
    ) -> Result<()> {
        let mut positions = [0; N];
        for (position, column) in positions.iter_mut().zip(columns) {
            *position = (self.columns.iter().position(|name| name == column))
                .with_context(|| format!("the table has no column `{column}`"))?;
        }

        let insert = format!("INSERT INTO `{}` VALUES", self.name);
        let mut in_statement = false;
        while self.next_line()? {
            let mut rest = self.line.trim_ascii();
            if let Some(rows) = rest.strip_prefix(insert.as_bytes()) {
                (rest, in_statement) = (rows.trim_ascii_start(), true);
            }
            let is_data = rest.starts_with(b"(") || rest.starts_with(b"INSERT");
            ensure!(in_statement || !is_data, "expected \"{insert}\"");
            let mut values = Vec::new();
            while in_statement && !rest.is_empty() {
                rest = split_row(rest, &mut values)?;
                let (found, expected) = (values.len(), self.columns.len());
                ensure!(found == expected, "a row has {found} values, and the table {expected} columns");
                let texts = positions.map(|position| text(values[position]));
                visit(texts.each_ref().map(AsRef::as_ref))?;
                let Some((&separator @ (b',' | b';'), after)) = rest.split_first() else { bail!(BROKEN_ROW) };
                (rest, in_statement) = (after.trim_ascii_start(), separator == b',');
            }
        }
        ensure!(!in_statement && !self.awaits_footer, "the file is cut off");
        Ok(())
    }
}

const BROKEN_ROW: &str = "a row is malformed or cut off";

/// Puts the values of the `(…)` at the start of `line` in `values`, as written, and returns what follows.
fn split_row<'a>(line: &'a [u8], values: &mut Vec<&'a [u8]>) -> Result<&'a [u8]> {
    ensure!(line.starts_with(b"("), BROKEN_ROW);
    values.clear();
    let (mut start, mut in_string) = (1, false);
    let mut bytes = line.iter().enumerate();
    while let Some((at, &byte)) = bytes.next() {
        match byte {
            b'\'' => in_string = !in_string,
            b'\\' => drop(bytes.next()),
            b',' | b')' if !in_string => {
                values.push(&line[start..at]);
                start = at + 1;
                if byte == b')' {
                    return Ok(&line[start..]);
                }
            }
            _ => {}
        }
    }
    bail!(BROKEN_ROW)
}

/// Strings are bytes to MediaWiki, and a few are not UTF-8. Those get U+FFFD, which no title has.
fn text(value: &[u8]) -> Cow<'_, str> {
    match value.trim_ascii() {
        b"NULL" => "".into(),
        [b'\'', string @ .., b'\''] if string.contains(&b'\\') => {
            String::from_utf8_lossy(&unescape(string)).into_owned().into()
        }
        [b'\'', plain @ .., b'\''] | plain => String::from_utf8_lossy(plain),
    }
}

fn unescape(string: &[u8]) -> Vec<u8> {
    let mut bytes = string.iter().copied();
    let next = || match bytes.next()? {
        b'\\' => bytes.next().map(|escaped| match escaped {
            b'n' => b'\n',
            b'r' => b'\r',
            b't' => b'\t',
            b'0' => 0,
            b'Z' => 0x1a,
            itself => itself,
        }),
        byte => Some(byte),
    };
    std::iter::from_fn(next).collect()
}
