//! Trees and tasks, run by an agent that only keeps a diary.

mod syntax;
mod tasks;
mod trees;

use warband_behavior::{Agent, Arguments, Expression, Leaf, Status, Tree, TreeError, Vocabulary};

/// `(DO name ticks)` runs for that many ticks, `(FAIL)` fails, and `(IF-AFTER tick)` tells the time.
struct Words;

#[derive(Debug, PartialEq)]
enum Deed {
    Do(String, u32),
    Fail,
}

impl Vocabulary for Words {
    type Action = Deed;
    type Condition = u32;

    fn leaf(&mut self, arguments: &mut Arguments) -> Result<Leaf<Deed, u32>, TreeError> {
        Ok(match arguments.node() {
            "DO" => Leaf::Action(Deed::Do(
                arguments.word("a name")?.into(),
                arguments.optional_number("ticks", 0.0..=99.0)?.unwrap_or(0.0) as u32,
            )),
            "FAIL" => Leaf::Action(Deed::Fail),
            "IF-AFTER" => Leaf::Condition(arguments.whole("a tick", 0..=99)?),
            _ => return Err(arguments.unknown_node(["DO", "FAIL", "IF-AFTER"])),
        })
    }
}

/// Notes `+name@tick` for a start, `-name@tick` for a late end and `!name@tick` for an interruption.
#[derive(Clone, Default)]
struct Diarist {
    tick: u32,
    diary: Vec<String>,
}

impl Diarist {
    fn note(&mut self, sign: char, name: &str) {
        self.diary.push(format!("{sign}{name}@{}", self.tick));
    }
}

impl Agent for Diarist {
    type Action = Deed;
    type Condition = u32;
    type Memory = u32;

    fn holds(&mut self, tick: &u32) -> bool {
        self.tick >= *tick
    }

    fn act(&mut self, deed: &Deed, age: &mut u32) -> Status {
        let Deed::Do(name, ticks) = deed else { return Status::Failure };
        match *age {
            0 => self.note('+', name),
            age if age == *ticks => self.note('-', name),
            _ => {}
        }
        *age += 1;
        if *age > *ticks { Status::Success } else { Status::Running }
    }

    fn stop(&mut self, deed: &Deed, _: u32) {
        if let Deed::Do(name, _) = deed {
            self.note('!', name);
        }
    }

    fn ticks_to_wait(&mut self, least: f32, _: f32) -> u32 {
        least as u32
    }
}

fn compile(text: &str) -> Result<Tree<Deed, u32>, TreeError> {
    Tree::compile(&Expression::parse(text)?, &mut Words)
}

/// A random tree as an S-expression and as JSON.
fn random_tree(random: &mut fastrand::Rng, depth: u32) -> (String, String) {
    let number = random.u32(1..5);
    let (head, children) = match random.u32(if depth == 0 { 0..4 } else { 0..11 }) {
        0 | 1 => (format!("DO n{} {number}", random.u32(..)), 0),
        2 => ("FAIL".into(), 0),
        3 => (format!("WAIT {number}"), 0),
        4 => (format!("IF-AFTER {}", 5 * number), random.u32(0..=2)),
        5 => ("UNTIL".into(), 1),
        6 => (format!("REPEAT {number}"), number),
        kind => (["REPEAT", "SEQUENCE", "SELECTOR", "PARALLEL"][kind as usize - 7].into(), number),
    };
    let (plain, json): (Vec<_>, Vec<_>) =
        (0..children).map(|_| random_tree(random, depth - 1)).unzip();
    let quote = |word: &str| word.parse::<f32>().map_or(format!("{word:?}"), |_| word.into());
    let mut items: Vec<String> = head.split(' ').map(quote).collect();
    items.extend(if random.bool() { vec![format!("[{}]", json.join(","))] } else { json });
    (format!("({head} {})", plain.join("\n")), format!("[{}]", items.join(", ")))
}
