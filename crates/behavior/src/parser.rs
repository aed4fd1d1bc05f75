//! Both syntaxes. They differ only in their brackets, their commas and what must be quoted.

use crate::expression::{Atom, Placed};
use crate::{Expression, Position, TreeError};

/// Keeps every recursion over a tree well within the stack.
const MAX_DEPTH: usize = 100;

type Result<T> = std::result::Result<T, TreeError>;

enum Item {
    Atom(Placed<Atom>),
    /// One node, or the nodes of a list that only wraps them.
    Nodes(Vec<Expression>),
}

struct Parser<'a> {
    text: &'a str,
    at: Position,
    is_json: bool,
}

pub(crate) fn parse(text: &str) -> Result<Expression> {
    let offset = text.len() - text.trim_start_matches('\u{feff}').len();
    let mut parser = Parser { text, at: Position { offset, line: 1, column: 1 }, is_json: false };
    let first = parser.next_mark();
    let start = parser.at;
    if !matches!(first, Some('(' | '[')) {
        return Err(parser.error("a tree starts with `(`, or with `[` if it is JSON"));
    }
    parser.is_json = first == Some('[');
    let nodes = parser.list(0)?;
    if parser.next_mark().is_some() {
        return Err(parser.error("the tree has already ended here"));
    }
    let [root] = nodes.try_into().map_err(|_| TreeError::new(start, "a tree has one root"))?;
    Ok(root)
}

/// Whether a word reads back as itself without quotes.
pub(crate) fn is_plain_word(word: &str) -> bool {
    !word.is_empty() && !word.contains(ends_word) && !is_numeral(word)
}

fn ends_word(letter: char) -> bool {
    letter.is_whitespace() || "()[]{},;\"".contains(letter)
}

fn is_numeral(word: &str) -> bool {
    word.trim_start_matches(['-', '+', '.']).starts_with(|letter: char| letter.is_ascii_digit())
}

impl Parser<'_> {
    fn error(&self, cause: impl std::fmt::Display) -> TreeError {
        TreeError::new(self.at, cause)
    }

    fn peek(&self) -> Option<char> {
        self.text[self.at.offset..].chars().next()
    }

    fn take_if(&mut self, wanted: impl Fn(char) -> bool) -> Option<char> {
        let letter = self.peek().filter(|&letter| wanted(letter))?;
        self.at.offset += letter.len_utf8();
        self.at.column += 1;
        if letter == '\n' || letter == '\r' && self.peek() != Some('\n') {
            (self.at.line, self.at.column) = (self.at.line + 1, 1);
        }
        Some(letter)
    }

    fn take(&mut self, wanted: char) -> bool {
        self.take_if(|letter| letter == wanted).is_some()
    }

    /// Skips blanks and comments, and shows what follows them.
    fn next_mark(&mut self) -> Option<char> {
        loop {
            if self.take(';') {
                while self.take_if(|letter| !matches!(letter, '\n' | '\r')).is_some() {}
            } else if self.take_if(char::is_whitespace).is_none() {
                return self.peek();
            }
        }
    }

    fn brackets(&self) -> (char, char) {
        if self.is_json { ('[', ']') } else { ('(', ')') }
    }

    fn list(&mut self, depth: usize) -> Result<Vec<Expression>> {
        if depth == MAX_DEPTH {
            return Err(self.error(format!("a tree may be at most {MAX_DEPTH} lists deep")));
        }
        let (start, (open, close)) = (self.at, self.brackets());
        self.take(open);
        let (mut items, mut is_separated) = (Vec::new(), true);
        loop {
            let Some(mark) = self.next_mark() else {
                return Err(TreeError::new(start, format!("this `{open}` is never closed")));
            };
            if self.take(close) {
                return assemble(items);
            }
            if !is_separated {
                return Err(self.error(format!("expected `,` or `]`, not `{mark}`")));
            }
            items.push(if mark == open {
                Item::Nodes(self.list(depth + 1)?)
            } else {
                Item::Atom(Placed { position: self.at, value: self.atom(mark)? })
            });
            self.next_mark();
            is_separated = !self.is_json || self.take(',');
        }
    }

    fn atom(&mut self, first: char) -> Result<Atom> {
        if first == '"' {
            return self.quoted().map(Atom::Word);
        }
        let start = self.at;
        while self.take_if(|letter| !ends_word(letter)).is_some() {}
        let word = &self.text[start.offset..self.at.offset];
        let refuse = |cause: String| TreeError::new(start, cause);
        match word {
            "" => Err(refuse(format!("unexpected `{first}`"))),
            _ if is_numeral(word) => (word.parse().ok().filter(|number: &f32| number.is_finite()))
                .map(Atom::Number)
                .ok_or_else(|| refuse(format!("`{word}` is not a finite number"))),
            _ if self.is_json => Err(refuse(format!("`{word}` needs double quotes in JSON"))),
            _ => Ok(Atom::Word(word.into())),
        }
    }

    fn quoted(&mut self) -> Result<String> {
        let start = self.at;
        self.take('"');
        let mut units = Vec::new();
        loop {
            let here = self.at;
            match self.take_if(|letter| letter != '\n') {
                None => return Err(TreeError::new(start, "this `\"` is never closed")),
                Some('"') => return Ok(String::from_utf16_lossy(&units)),
                Some('\\') => {
                    units.push(self.escape().ok_or(TreeError::new(here, "unknown escape"))?)
                }
                Some(letter) => units.extend_from_slice(letter.encode_utf16(&mut [0; 2])),
            }
        }
    }

    /// What follows a backslash, as a unit of UTF-16.
    fn escape(&mut self) -> Option<u16> {
        Some(match self.take_if(|_| true)? {
            'u' => (0..4).try_fold(0, |code, _| {
                Some(16 * code + self.take_if(|_| true)?.to_digit(16)? as u16)
            })?,
            'b' => 8,
            't' => 9,
            'n' => 10,
            'f' => 12,
            'r' => 13,
            letter @ ('"' | '\\' | '/') => letter as u16,
            _ => return None,
        })
    }
}

/// A list that starts with a name is a node. Any other only wraps nodes.
fn assemble(items: Vec<Item>) -> Result<Vec<Expression>> {
    let (mut atoms, mut children) = (Vec::new(), None::<Vec<Expression>>);
    for item in items {
        match item {
            Item::Nodes(nodes) => children.get_or_insert_default().extend(nodes),
            Item::Atom(atom) if children.is_none() => atoms.push(atom),
            Item::Atom(Placed { value, position }) => {
                let cause = format!("`{value}` must come before the children, or be in brackets");
                return Err(TreeError::new(position, cause));
            }
        }
    }
    let (mut atoms, children) = (atoms.into_iter(), children.unwrap_or_default());
    match atoms.next() {
        None => Ok(children),
        Some(Placed { value: Atom::Word(name), position }) if is_plain_word(&name) => {
            let name = Placed { value: name.to_uppercase().replace('_', "-"), position };
            Ok(vec![Expression { name, arguments: atoms.collect(), children }])
        }
        Some(Placed { value, position }) => {
            Err(TreeError::new(position, format!("a node starts with its name, not `{value}`")))
        }
    }
}
