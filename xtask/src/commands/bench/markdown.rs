//! Finds the tables of a Markdown text, with the byte range of each row and cell.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

pub struct Table {
    /// From the header to the end of the last row, without its line ending.
    pub range: Range<usize>,
    pub header: Row,
    pub rows: Vec<Row>,
}

#[derive(Default)]
pub struct Row {
    /// Without the line ending.
    pub range: Range<usize>,
    /// A short row has fewer than the header.
    pub cells: Vec<Cell>,
}

#[derive(Default)]
pub struct Cell {
    /// Everything between the bars, spaces included.
    pub range: Range<usize>,
    /// The text that a reader sees, without emphasis or link targets.
    pub text: String,
}

impl Table {
    /// The header, and then the other rows.
    pub fn all_rows(&self) -> impl Iterator<Item = &Row> {
        [&self.header].into_iter().chain(&self.rows)
    }

    pub fn column(&self, heading: &str) -> Option<usize> {
        self.header.cells.iter().position(|cell| cell.text == heading)
    }

    pub fn cell<'a>(&self, row: &'a Row, heading: &str) -> Option<&'a Cell> {
        row.cells.get(self.column(heading)?)
    }
}

pub fn tables(source: &str) -> Vec<Table> {
    let mut tables: Vec<Table> = Vec::new();
    let (mut header, mut rows) = (Row::default(), Vec::new());
    let (mut row, mut cell) = (Row::default(), Cell::default());
    for (event, range) in Parser::new_ext(source, Options::ENABLE_TABLES).into_offset_iter() {
        let trimmed = || range.start..range.start + source[range.clone()].trim_end().len();
        match event {
            Event::Start(Tag::TableHead | Tag::TableRow) => row.range = trimmed(),
            Event::Start(Tag::TableCell) => cell = Cell { range, ..Cell::default() },
            Event::Text(text) | Event::Code(text) => cell.text += &text,
            // The parser pads a short row with cells that are not in the source.
            Event::End(TagEnd::TableCell) if range.start < row.range.end => {
                // Without a closing bar, the last cell would include the spaces after the row.
                cell.range.end = cell.range.end.min(row.range.end);
                cell.text = cell.text.trim().to_owned();
                row.cells.push(std::mem::take(&mut cell));
            }
            Event::End(TagEnd::TableHead) => header = std::mem::take(&mut row),
            Event::End(TagEnd::TableRow) => rows.push(std::mem::take(&mut row)),
            Event::End(TagEnd::Table) => {
                let (header, rows) = (std::mem::take(&mut header), std::mem::take(&mut rows));
                tables.push(Table { range: trimmed(), header, rows });
            }
            _ => {}
        }
    }
    tables
}

pub fn code_blocks(source: &str) -> Vec<Range<usize>> {
    let events = Parser::new(source).into_offset_iter();
    let blocks = events.filter(|(event, _)| matches!(event, Event::Start(Tag::CodeBlock(_))));
    blocks.map(|(_, range)| range).collect()
}
