//! Masks such as `WALL|OBSTACLE` and `zombie&WOUNDED`, which say whom or what a node means.

use warband_model::KindId;

use crate::Reading;
use crate::reading::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Term {
    Wall,
    Obstacle,
    Unbreakable,
    Unit,
    Enemy,
    Friend,
    Wounded,
    Hero,
    Player,
    Them,
    Itself,
    Kind(KindId),
}

const WORDS: [(&str, Term); 11] = [
    ("WALL", Term::Wall),
    ("OBSTACLE", Term::Obstacle),
    ("UNBREAKABLE", Term::Unbreakable),
    ("UNIT", Term::Unit),
    ("ENEMY", Term::Enemy),
    ("FRIEND", Term::Friend),
    ("WOUNDED", Term::Wounded),
    ("HERO", Term::Hero),
    ("PLAYER", Term::Player),
    ("THEM", Term::Them),
    ("SELF", Term::Itself),
];

/// It takes in whatever meets all the terms of any one of its clauses.
#[derive(Clone, Debug)]
pub(crate) struct Filter(pub Vec<Vec<Term>>);

impl Filter {
    pub fn any_of(terms: &[Term]) -> Self {
        Self(terms.iter().map(|&term| vec![term]).collect())
    }

    /// Whether it takes in blocked terrain and the edge of the map.
    pub fn has_terrain(&self) -> bool {
        let suits = |term: &Term| matches!(term, Term::Wall | Term::Unbreakable);
        self.0.iter().any(|clause| clause.iter().all(suits))
    }

    /// Whether it may take in anything that moves.
    pub fn has_bodies(&self) -> bool {
        let is_fixed =
            |term: &Term| matches!(term, Term::Wall | Term::Obstacle | Term::Unbreakable);
        self.0.iter().any(|clause| !clause.iter().any(is_fixed))
    }
}

impl Reading<'_, '_> {
    /// Takes a mask. A kind's exact name goes before a word of the language.
    pub(crate) fn filter(&mut self) -> Result<Filter> {
        let (mask, rules) =
            (self.word("a mask such as PLAYER or WALL|OBSTACLE")?, &self.world.rules());
        let term = |word: &str| {
            let known = WORDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
            rules.kind_id(word).map(Term::Kind).or(known.map(|(_, term)| *term)).ok_or_else(|| {
                let kinds = rules.kinds().iter().map(|kind| kind.name.as_str());
                let places = self.places.iter().map(|(name, _)| *name).filter(|name| *name != word);
                self.error(format!("`{word}` is neither a kind nor a word of a mask"))
                    .suggesting(word, kinds.chain(places).chain(WORDS.map(|(name, _)| name)))
            })
        };
        let clauses = mask.split('|').map(|clause| clause.split('&').map(term).collect());
        let filter = clauses.collect::<Result<_>>().map(Filter)?;
        *self.reads_them |= filter.0.iter().flatten().any(|&term| term == Term::Them);
        Ok(filter)
    }

    /// Takes a mask if a word comes next, and else gives these terms.
    pub(crate) fn filter_or(&mut self, terms: &[Term]) -> Result<Filter> {
        if self.is_empty() || self.has_number() { Ok(Filter::any_of(terms)) } else { self.filter() }
    }
}
