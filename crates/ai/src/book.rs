//! Plans compiled: one book for each kind that has a mind.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_behavior::{Agenda, Arguments, Leaf, Run, Test, TreeTask};
use warband_model::{Kind, KindId};
use warband_orders::Orders;
use warband_scenario::{FileError, MindPlan, Scenario, TaskPlan, TreeSource};
use warband_units::World;

use crate::reading::Result;
use crate::thought::Bearing;
use crate::{Action, Condition, Cue, Memory, Reading, Task, Thought, Vocabulary};

type Located<T> = std::result::Result<T, FileError>;
pub(crate) type Tree = warband_behavior::Tree<Action, Condition>;

/// All that the books are compiled from.
#[derive(Serialize, Deserialize)]
pub(crate) struct Plans {
    minds: BTreeMap<String, MindPlan>,
    places: BTreeMap<String, Vec2>,
}

impl Plans {
    pub fn of(scenario: &Scenario) -> Self {
        Self { minds: scenario.minds.clone(), places: scenario.places.clone() }
    }
}

/// What all units of one kind share.
pub(crate) struct Book {
    pub tree: Option<Tree>,
    pub tasks: Vec<Chapter>,
    pub autonomous: bool,
    /// Whether any node may ask who `THEM` are, as all of a game's own may.
    pub reads_them: bool,
}

/// One task of a book.
pub(crate) struct Chapter {
    pub name: String,
    pub body: Body,
}

pub(crate) enum Body {
    Tree(TreeTask<Action, Condition>),
    Custom(Box<dyn Task>),
}

/// One unit's place in its kind's book.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Mind {
    pub kind: KindId,
    pub run: Run<Memory>,
    pub has_ended: bool,
    pub agenda: Agenda<Bookmark>,
    pub bearing: Bearing,
}

/// One unit's place in one chapter.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Bookmark {
    pub run: Run<Memory>,
    memory: Memory,
}

/// Every kind's book, and the cues that they name.
#[derive(Default)]
pub(crate) struct Library {
    /// By the number of the kind.
    books: Vec<Option<Book>>,
    pub cues: Vec<Cue>,
}

impl Library {
    pub fn compile(plans: &Plans, world: &World, orders: &Orders) -> Located<Self> {
        let vocabulary = orders.vocabulary::<Vocabulary>().cloned().unwrap_or_default();
        let mut library = Self::default();
        library.books.resize_with(world.rules().kinds().len(), || None);
        let places: Vec<_> = plans.places.iter().map(|(name, &at)| (name.as_str(), at)).collect();
        for (name, plan) in &plans.minds {
            let unknown = || FileError::new("minds", format!("unknown kind `{name}`"));
            let index = usize::from(world.rules().kind_id(name).ok_or_else(unknown)?.number());
            let (owner, cues) = (&world.rules().kinds()[index], &mut library.cues);
            let mut compiler = Compiler {
                vocabulary: &vocabulary,
                world,
                orders,
                places: &places,
                owner,
                cues,
                reads_them: false,
            };
            library.books[index] = Some(compiler.book(plan)?);
        }
        Ok(library)
    }

    pub fn book(&self, kind: KindId) -> Option<&Book> {
        self.books.get(usize::from(kind.number()))?.as_ref()
    }
}

struct Compiler<'a> {
    vocabulary: &'a Vocabulary,
    world: &'a World,
    orders: &'a Orders,
    places: &'a [(&'a str, Vec2)],
    owner: &'a Kind,
    cues: &'a mut Vec<Cue>,
    reads_them: bool,
}

impl Compiler<'_> {
    fn book(&mut self, plan: &MindPlan) -> Located<Book> {
        let tree = plan.tree.as_ref().map(|source| self.tree(source)).transpose()?;
        let chapter =
            |task: &TaskPlan| Ok(Chapter { name: task.name.clone(), body: self.body(task)? });
        let tasks = plan.tasks.iter().map(chapter).collect::<Located<_>>()?;
        Ok(Book { tree, tasks, autonomous: plan.autonomous, reads_them: self.reads_them })
    }

    fn body(&mut self, plan: &TaskPlan) -> Located<Body> {
        let Some(priority) = plan.priority else {
            let task = Arguments::read(plan.tree.expression(), |node| self.custom_task(node));
            return task.map(Body::Custom).map_err(|error| plan.tree.locate(&error));
        };
        let mut task = TreeTask::new(self.tree(&plan.tree)?, priority);
        task.otherwise = plan.otherwise;
        task.when = plan.when.as_ref().map(|source| self.test(source)).transpose()?;
        task.lasts_while = plan.lasts_while.as_ref().map(|source| self.test(source)).transpose()?;
        Ok(Body::Tree(task))
    }

    fn tree(&mut self, source: &TreeSource) -> Located<Tree> {
        Tree::compile(source.expression(), self).map_err(|error| source.locate(&error))
    }

    fn test(&mut self, source: &TreeSource) -> Located<Test<Condition>> {
        Test::compile(source.expression(), self).map_err(|error| source.locate(&error))
    }

    fn custom_task(&mut self, arguments: &mut Arguments) -> Result<Box<dyn Task>> {
        let (tasks, name) = (&self.vocabulary.tasks, arguments.node());
        let read = tasks.get(name).ok_or_else(|| {
            let error = arguments.error(format!("no task `{name}` is registered"));
            error.suggesting(name, tasks.keys().map(String::as_str))
        })?;
        self.reads_them = true;
        read(&mut self.reading(arguments))
    }

    fn reading<'a, 'b>(&'a mut self, arguments: &'a mut Arguments<'b>) -> Reading<'a, 'b> {
        let Self { world, orders, places, owner, cues, reads_them, .. } = self;
        Reading { arguments, world, orders, places, owner, cues, reads_them }
    }
}

impl warband_behavior::Vocabulary for Compiler<'_> {
    type Action = Action;
    type Condition = Condition;

    fn leaf(&mut self, arguments: &mut Arguments) -> Result<Leaf<Action, Condition>> {
        self.reads_them |= !self.vocabulary.built_in.contains(arguments.node());
        match self.vocabulary.nodes.get(arguments.node()) {
            Some(read) => read(&mut self.reading(arguments)),
            None => Err(arguments.unknown_node(self.vocabulary.node_names())),
        }
    }
}

impl<'a> warband_behavior::Task<Thought<'a>> for Chapter {
    type State = Bookmark;

    fn priority(&self, mark: &mut Bookmark, thought: &mut Thought<'a>) -> i32 {
        match &self.body {
            Body::Tree(task) => task.priority(&mut mark.run, thought),
            Body::Custom(task) => task.priority(thought, &mut mark.memory),
        }
    }

    fn start(&self, mark: &mut Bookmark, thought: &mut Thought<'a>) {
        if let Body::Custom(task) = &self.body {
            mark.memory.age = 0;
            task.start(thought, &mut mark.memory);
        }
    }

    fn update(&self, mark: &mut Bookmark, thought: &mut Thought<'a>) {
        match &self.body {
            Body::Tree(task) => task.update(&mut mark.run, thought),
            Body::Custom(task) => {
                task.update(thought, &mut mark.memory);
                mark.memory.age = mark.memory.age.saturating_add(1);
            }
        }
    }

    fn stop(&self, mark: &mut Bookmark, thought: &mut Thought<'a>) {
        match &self.body {
            Body::Tree(task) => task.stop(&mut mark.run, thought),
            Body::Custom(task) => task.stop(thought, &mut mark.memory),
        }
        thought.bearing.velocity = Vec2::ZERO;
    }
}
