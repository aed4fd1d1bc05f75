//! Tables that read well in a terminal and are also Markdown.

use std::fmt;

pub struct Table {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(headings: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { headings: headings.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    pub fn push(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().map(|cell| cell.replace('|', "\\|")).collect());
    }
}

/// A table without rows prints as nothing, and any other ends with a blank line.
impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.rows.is_empty() {
            return Ok(());
        }
        let width = |(column, heading): (usize, &String)| {
            let cells = self.rows.iter().map(|row| row[column].chars().count());
            cells.fold(heading.chars().count().max(3), usize::max)
        };
        let widths: Vec<usize> = self.headings.iter().enumerate().map(width).collect();
        let rule = widths.iter().map(|&width| "-".repeat(width)).collect();
        for row in [&self.headings, &rule].into_iter().chain(&self.rows) {
            for (cell, width) in row.iter().zip(&widths) {
                write!(out, "| {cell:width$} ")?;
            }
            writeln!(out, "|")?;
        }
        writeln!(out)
    }
}

/// A measurement to about three figures.
pub fn figure(value: f64) -> String {
    let decimals = [100.0, 10.0].into_iter().filter(|&limit| value < limit && value != 0.0).count();
    format!("{value:.decimals$}")
}

/// A whole number with commas between its thousands.
pub fn count(value: impl Into<u64>) -> String {
    indicatif::HumanCount(value.into()).to_string()
}
