//! Whom each attack of a volley picks, and whom a blast catches.
//!
//! The attacks take the enemies in turn, best first, and none is picked twice while another is in
//! reach. This is the Juggernaut: a blast on the nearest enemy, and arrows at the next two.
//!
//! ```
//! use warband_multitarget::Volley;
//!
//! let (blast, arrows) = (0, 1);
//! let targets = [1, 2];
//! let mut volley = Volley::default();
//! let mut picks = |enemies| {
//!     let picks = volley.pick(targets, enemies, |_attack, _enemy| true);
//!     picks.iter().map(|pick| (pick.attack, pick.enemy)).collect::<Vec<_>>()
//! };
//! assert_eq!(picks(4), [(blast, 0), (arrows, 1), (arrows, 2)]);
//! assert_eq!(picks(2), [(blast, 0), (arrows, 1), (arrows, 0)]);
//! assert_eq!(picks(1), [(blast, 0), (arrows, 0)]);
//! ```
#![forbid(unsafe_code)]

#[doc(no_inline)]
pub use glam::Vec2;

/// One attack aimed at one enemy. Both are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pick {
    /// Which attack.
    pub attack: usize,
    /// Which enemy.
    pub enemy: usize,
}

/// Picks targets. Keep one, and it reuses its memory.
#[derive(Clone, Debug, Default)]
pub struct Volley {
    picks: Vec<Pick>,
    times_picked: Vec<u32>,
}

impl Volley {
    /// Gives each attack as many enemies as `targets` says, or as many as it `reaches`, which is
    /// called with an attack and an enemy. The picks come in the order of the attacks.
    ///
    /// Enemies are numbered best first, which usually means nearest first. An attack takes the best
    /// among those picked least often so far, and never the same one twice. `reaches` is asked about
    /// as few as possible, so it may be costly.
    pub fn pick(
        &mut self,
        targets: impl IntoIterator<Item = u8>,
        enemies: usize,
        mut reaches: impl FnMut(usize, usize) -> bool,
    ) -> &[Pick] {
        self.picks.clear();
        self.times_picked.clear();
        self.times_picked.resize(enemies, 0);
        for (attack, wanted) in targets.into_iter().enumerate() {
            let (first, times_picked) = (self.picks.len(), &self.times_picked);
            let most = times_picked.iter().copied().max().unwrap_or(0);
            let in_turn = (0..=most)
                .flat_map(|times| (0..enemies).filter(move |&enemy| times_picked[enemy] == times));
            let picked = in_turn.filter(|&enemy| reaches(attack, enemy)).take(wanted.into());
            self.picks.extend(picked.map(|enemy| Pick { attack, enemy }));
            self.picks[first..].iter().for_each(|pick| self.times_picked[pick.enemy] += 1);
        }
        &self.picks
    }
}

/// An attack that bursts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blast<Id> {
    /// Who was struck, unless it was the ground.
    pub target: Option<Id>,
    /// The target's centre, or the point on the ground.
    pub centre: Vec2,
    /// How near the centre of another enemy must be, in the unit of the positions; from 0.
    pub radius: f32,
}

impl<Id: Copy + PartialEq> Blast<Id> {
    /// A burst on a target, or with `None` on the ground.
    pub fn new(target: Option<Id>, centre: Vec2, radius: f32) -> Self {
        Self { target, centre, radius }
    }

    /// Everyone hurt, each once: the target, and then those of `enemies` that stand near enough.
    pub fn victims(
        self,
        enemies: impl IntoIterator<Item = (Id, Vec2)>,
    ) -> impl Iterator<Item = Id> {
        let caught = enemies.into_iter().filter(move |&(enemy, position)| {
            Some(enemy) != self.target && position.distance(self.centre) <= self.radius
        });
        self.target.into_iter().chain(caught.map(|(enemy, _)| enemy))
    }
}
