//! Side tables: tab-separated values with a header and no quoting.

use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Calls `visit` with the named columns of each row. Errors, `visit`'s too, gain the file and line.
pub fn read_table<const N: usize>(
    path: &Path,
    columns: [&str; N],
    mut visit: impl FnMut([&str; N]) -> Result<()>,
) -> Result<()> {
    let mut table = csv::ReaderBuilder::new()
        .delimiter(b'\t')
        .quoting(false)
        .flexible(true)
        .from_reader(super::open(path)?);
    let place = |line: u64| format!("{}, line {line}", path.display());

    let header = table.headers().with_context(|| place(1))?;
    let mut positions = [0; N];
    for (position, column) in positions.iter_mut().zip(columns) {
        *position =
            (header.iter().position(|name| name.trim().eq_ignore_ascii_case(column))).with_context(|| {
                format!(
                    "{} has no column \"{column}\" in its first line, read as tab-separated with no quoting",
                    path.display()
                )
            })?;
    }

    let (width, mut row) = (header.len(), csv::StringRecord::new());
    loop {
        let line = table.position().line();
        if !table.read_record(&mut row).with_context(|| place(line))? {
            return Ok(());
        }
        if row.as_slice().trim_start().is_empty() {
            continue;
        }
        ensure!(
            row.len() == width,
            "{}: the row has {} fields, and the header {width}",
            place(line),
            row.len()
        );
        let fields = positions.map(|position| &row[position]);
        visit(fields).with_context(|| format!("{}: in {fields:?}", place(line)))?;
    }
}
