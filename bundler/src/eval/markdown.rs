//! Tables that read well both in a terminal and as Markdown.

use std::fmt::{self, Display};

pub struct Table {
    /// The header comes first.
    rows: Vec<Vec<String>>,
}

/// A row being filled.
pub struct Row<'a>(&'a mut Vec<String>);

impl Table {
    pub fn new<S: ToString>(header: impl IntoIterator<Item = S>) -> Self {
        Self { rows: vec![header.into_iter().map(|title| title.to_string()).collect()] }
    }

    pub fn row(&mut self, label: impl Display) -> Row<'_> {
        let index = self.rows.len();
        self.rows.push(vec![label.to_string().replace('|', "\\|")]);
        Row(&mut self.rows[index])
    }
}

impl Row<'_> {
    pub fn cells<S: ToString>(self, cells: impl IntoIterator<Item = S>) -> Self {
        self.0.extend(cells.into_iter().map(|cell| cell.to_string()));
        self
    }

    /// With one decimal. `None` leaves the cell empty.
    pub fn percents<F: Into<Option<f64>>>(self, figures: impl IntoIterator<Item = F>) -> Self {
        self.cells(
            figures.into_iter().map(|figure| figure.into().map_or(String::new(), |f| format!("{f:.1}"))),
        )
    }
}

impl Display for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |column| {
            self.rows.iter().filter_map(|row| row.get(column)).map(|c: &String| c.chars().count()).max()
        };
        let widths: Vec<usize> =
            (0..self.rows[0].len()).map(|column| width(column).unwrap_or(0).max(3)).collect();
        let rule: Vec<String> = (widths.iter().enumerate())
            .map(|(column, width)| "-".repeat(width - 1) + if column == 0 { "-" } else { ":" })
            .collect();
        for row in [&self.rows[0], &rule].into_iter().chain(&self.rows[1..]) {
            write!(formatter, "| {:<1$} |", row[0], widths[0])?;
            for (column, &width) in widths.iter().enumerate().skip(1) {
                write!(formatter, " {:>width$} |", row.get(column).map_or("", String::as_str))?;
            }
            writeln!(formatter)?;
        }
        Ok(())
    }
}
