//! The lines, commas and comments between the values of a TOML text.

use std::ops::Range;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::toml::Splice;

#[derive(Clone, Copy)]
pub(super) struct Layout<'t>(pub &'t str);

impl Layout<'_> {
    pub fn has_comments(self) -> bool {
        Source::new(self.0).lex().any(|token| token.kind() == TokenKind::Comment)
    }

    /// New text with the line ends that this one has.
    pub fn with_line_ends(self, new: &str) -> String {
        if self.0.contains("\r\n") { new.replace('\n', "\r\n") } else { new.into() }
    }

    /// The whole lines that a range touches.
    pub fn lines(self, range: Range<usize>) -> Range<usize> {
        let start = self.0[..range.start].rfind('\n').map_or(0, |end| end + 1);
        start..self.0[range.end..].find('\n').map_or(self.0.len(), |end| range.end + end + 1)
    }

    /// A `key = value` that is given from the last part of a dotted key, from the first part.
    pub fn with_whole_key(self, pair: Range<usize>) -> Range<usize> {
        let start = self.0[..pair.start].rfind(['\n', '{', ',']).map_or(0, |mark| mark + 1);
        self.0.len() - self.0[start..].trim_start().len()..pair.end
    }

    /// The start of the first table's header, or of the comments right above that.
    pub fn before_first_table(self) -> usize {
        let above = self.0.split_inclusive('\n').take_while(|line| !line.trim().starts_with('['));
        let above: Vec<&str> = above.collect();
        // A line such as `#:schema` has to stay at the top.
        let is_attached = |line: &str| is_comment(line) && !line.starts_with("#:");
        above.iter().rev().skip_while(|line| is_attached(line)).map(|line| line.len()).sum()
    }

    /// Past the comments that start at this line, unless they are the heading of the next table.
    pub fn past_notes(self, start: usize) -> usize {
        let lines = self.0[start..].split_inclusive('\n');
        let end = start + lines.take_while(|line| is_comment(line)).map(str::len).sum::<usize>();
        if self.0[end..].trim_start_matches([' ', '\t']).starts_with('[') { start } else { end }
    }

    /// Puts whole lines in at the start of a line, or at the end of the text.
    pub fn insert_lines(self, at: usize, lines: &str) -> Splice {
        let is_fresh_line = at == 0 || self.0[..at].ends_with('\n');
        (at..at, self.with_line_ends(&[if is_fresh_line { "" } else { "\n" }, lines].concat()))
    }

    /// Adds items between brackets or braces: on lines of their own, if the `last` has its own.
    pub fn append_within(
        self,
        brackets: Range<usize>,
        last: Option<Range<usize>>,
        items: Vec<String>,
    ) -> Vec<Splice> {
        let insert = |at: usize, text: String| (at..at, text);
        let Some(last) = last else { return vec![insert(brackets.start + 1, items.join(", "))] };
        let lines = self.lines(last.clone());
        if lines.start <= brackets.start || lines.end >= brackets.end || items.is_empty() {
            return vec![insert(last.end, items.iter().flat_map(|item| [", ", item]).collect())];
        }
        let first_line = &self.0[lines.clone()];
        let indent = &first_line[..first_line.len() - first_line.trim_start().len()];
        let comma = self.comma_after(last.end);
        let items: Vec<String> = items.iter().map(|item| [indent, item].concat()).collect();
        let new = items.join(",\n") + if comma.is_some() { ",\n" } else { "\n" };
        match comma {
            Some(comma) if comma < lines.end => vec![self.insert_lines(lines.end, &new)],
            Some(comma) => vec![insert(comma + 1, self.with_line_ends(&format!("\n{new}")))],
            None => vec![insert(last.end, ",".into()), self.insert_lines(lines.end, &new)],
        }
    }

    /// Takes out a `key = value` that has a line of its own. A comment after it keeps that line.
    pub fn remove_pair(self, pair: Range<usize>) -> Splice {
        let lines = self.lines(pair.clone());
        let comment = self.0[pair.end..lines.end].find('#');
        (comment.map_or(lines, |comment| pair.start..pair.end + comment), String::new())
    }

    /// Takes out the lines of a headed table, with the blank line that sets it off.
    pub fn remove_table(self, table: Range<usize>) -> Splice {
        let Range { start, end } = self.lines(table);
        let above = self.0[..start].split_inclusive('\n').next_back();
        let blank = above.filter(|line| line.trim().is_empty()).map_or(0, str::len);
        (start - blank..end, String::new())
    }

    /// Takes an item and its comma from between brackets or braces.
    pub fn remove_within(self, item: Range<usize>) -> Vec<Splice> {
        let before = self.0[self.lines(item.clone()).start..item.start].trim_end();
        let past_blanks = |at: usize| self.0.len() - self.0[at..].trim_start_matches(' ').len();
        let cut = |range| (range, String::new());
        match self.comma_after(item.end) {
            Some(comma) => vec![cut(item), cut(comma..past_blanks(comma + 1))],
            None if before.ends_with(',') => {
                vec![cut(self.lines(item.clone()).start + before.len() - 1..item.end)]
            }
            None => vec![cut(item)],
        }
    }

    /// The same, but with its lines if it shares them with no more than a comment.
    pub fn remove_entry_within(self, entry: Range<usize>) -> Vec<Splice> {
        let lines = self.lines(entry.clone());
        let after = self.0[entry.end..lines.end].trim_start().trim_start_matches(',').trim();
        let is_alone = self.0[lines.start..entry.start].trim().is_empty()
            && (after.is_empty() || is_comment(after));
        let mut splices = self.remove_within(entry);
        splices.extend(is_alone.then(|| (lines, String::new())));
        splices
    }

    /// The comma that follows a value, with only blanks and comments between.
    fn comma_after(self, end: usize) -> Option<usize> {
        use TokenKind::{Comma, Comment, Newline, Whitespace};
        let mut tokens = Source::new(&self.0[end..]).lex();
        let next = tokens.find(|token| !matches!(token.kind(), Whitespace | Newline | Comment))?;
        (next.kind() == Comma).then(|| end + next.span().start())
    }
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}
