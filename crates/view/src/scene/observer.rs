//! Watches a game's events, which last only a tick, and makes scenes that remember them.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::Vec4;
use rustc_hash::FxHashMap;
use warband::{Activity, Event, Game, Team, Tile, TileMap, UnitId, UnitView, Vec2};

use super::marks::{Mark, Sign};
use super::shots::Shot;
use super::{Scene, Sighting};
use crate::{Color, Figure, Pose};

const MOST_HEARTS: f32 = 8.0;
const MOST_MARKS: usize = 4000;
/// Seconds for which each pose of an attack is held.
const POSE_SECONDS: f32 = 0.25;
const FLINCH_SECONDS: f32 = 0.12;

/// Turns a game into [`Scene`]s. It changes nothing in the game.
#[derive(Default)]
pub struct Observer {
    map: Option<Arc<TileMap>>,
    marks: VecDeque<Mark>,
    /// When each unit last attacked, and when its weapon is ready again, in seconds of the game.
    attacks: FxHashMap<UnitId, (f32, f32)>,
    hurt: FxHashMap<UnitId, f32>,
}

impl Observer {
    /// Takes note of the last step's events. Call it once after each step.
    pub fn note_step(&mut self, game: &Game) {
        let (world, now) = (game.world(), seconds(game));
        self.marks.retain(|mark| now < mark.made + mark.life());
        self.attacks.retain(|_, &mut (_, ready)| now < ready + POSE_SECONDS);
        self.hurt.retain(|_, &mut when| now < when + FLINCH_SECONDS);
        let mut mark = |sign, at| self.marks.push_back(Mark { sign, at, made: now });
        for event in game.events() {
            match *event {
                Event::Died { unit, kind, team, at, .. } => {
                    let Some(kind) = world.rules().kind(kind) else { continue };
                    let facing = Vec2::from_angle((unit.number() % 7) as f32 * 0.9);
                    mark(
                        Sign::Fallen(Figure {
                            facing,
                            ..Figure::new(world.rules(), kind, team, at)
                        }),
                        at,
                    );
                }
                Event::Impact { at, splash, .. } if splash > 0.0 => mark(Sign::Blast(splash), at),
                Event::Hit { to, .. } => drop(self.hurt.insert(to, now)),
                Event::Attack { from, to, kind, attack, projectile, .. } => {
                    let kind = world.rules().kind(kind);
                    let Some(attack) = kind.and_then(|kind| kind.attacks.get(usize::from(attack)))
                    else {
                        continue;
                    };
                    self.attacks.insert(from, (now, now + attack.cooldown));
                    if let (Some(from), Some(to)) =
                        (world.unit(from), to.and_then(|to| world.unit(to)))
                        && !attack.melee
                        && projectile.is_none()
                    {
                        mark(Sign::Tracer(from.position()), to.position());
                    }
                }
                _ => {}
            }
        }
        self.marks.drain(..self.marks.len().saturating_sub(MOST_MARKS));
    }

    /// The game as it is now, with nothing hidden.
    pub fn scene(&mut self, game: &Game) -> Scene {
        self.scene_for(game, None)
    }

    /// The game as a team sees it, if [its fog is tracked](Game::track_fog).
    pub fn scene_for(&mut self, game: &Game, viewer: Option<Team>) -> Scene {
        let fog = viewer.and_then(|team| game.fog(team));
        let is_seen = |point| fog.is_none_or(|fog| fog.is_visible(Tile::containing(point)));
        let world = game.world();
        let map = self.map.take().filter(|map| **map == *world.map());
        let map = self.map.insert(map.unwrap_or_else(|| Arc::new(world.map().clone()))).clone();
        let rules = world.rules();
        let of_kind = |kind| Figure::new(rules, kind, Default::default(), Vec2::ZERO);
        let (figures, now): (Vec<_>, _) =
            (rules.kinds().iter().map(of_kind).collect(), seconds(game));
        let shots = game.projectiles().filter(|shot| is_seen(shot.position)).filter_map(|shot| {
            let attack = rules.kind(shot.kind)?.attacks.get(usize::from(shot.attack))?;
            Some(Shot::new(shot, figures[usize::from(shot.kind.number())].look, attack))
        });
        // A unit that attacks gives itself away, unless it is hidden.
        let is_shown = |unit: &UnitView<'_>| {
            let view = viewer.filter(|_| fog.is_some()).map(|team| world.seen_by(team));
            view.is_none_or(|view| view.unit(unit.id()).is_some())
                || self.attacks.contains_key(&unit.id()) && !unit.is_hidden()
        };
        let units =
            world.units().filter(|unit| unit.is_on_map()).filter(is_shown).map(|unit| Sighting {
                id: unit.id(),
                squad: unit.squad().id(),
                kind: unit.kind_id(),
                figure: Figure {
                    team: unit.team(),
                    position: unit.position(),
                    facing: unit.facing(),
                    pose: self.pose(unit, now),
                    tint: if self.hurt.contains_key(&unit.id()) {
                        Color::hex(0xffb4a8)
                    } else if unit.is_hidden() {
                        Color::WHITE.faded(0.5)
                    } else {
                        Color::WHITE
                    },
                    ..figures[usize::from(unit.kind_id().number())]
                },
                health: unit.health() / unit.max_health(),
                hearts: game
                    .hero()
                    .and(
                        Some(unit.max_health())
                            .filter(|&hp| hp <= MOST_HEARTS && !unit.kind().is_structure()),
                    )
                    .map(|hp| hp.ceil() as u8),
                is_shielded: unit.shield() > 0.0,
                previous: unit.previous_position(),
            });
        let units: Vec<_> = units.collect();
        Scene {
            banners: banners(&units),
            tick: game.tick(),
            tick_seconds: world.settings().tick_seconds(),
            map,
            units,
            hour: game.hour(),
            hero: game.hero(),
            marks: self.marks.iter().copied().collect(),
            shots: shots.collect(),
            fog: fog.cloned(),
        }
    }

    fn pose(&self, unit: UnitView<'_>, now: f32) -> Pose {
        let is_walking = unit.position().distance_squared(unit.previous_position()) > 1e-4;
        match self.attacks.get(&unit.id()) {
            Some(&(struck, _)) if now < struck + POSE_SECONDS => Pose::Striking,
            _ if is_walking || unit.is_flying() => Pose::Moving(0),
            Some(&(_, ready))
                if now > ready - POSE_SECONDS && unit.activity() != Activity::Idle =>
            {
                Pose::WindingUp
            }
            _ => Pose::Standing,
        }
    }
}

fn banners(units: &[Sighting]) -> Vec<(Figure, f32)> {
    const LEAST_MEMBERS: f32 = 12.0;
    // The sums of the positions and of the health, and the count.
    let mut squads = FxHashMap::<_, (Figure, Vec4)>::default();
    for members in units.chunk_by(|one, other| one.squad == other.squad) {
        let sums = members.iter().map(|it| it.figure.position.extend(it.health).extend(1.0));
        squads.entry(members[0].squad).or_insert((members[0].figure, Vec4::ZERO)).1 +=
            sums.sum::<Vec4>();
    }
    let large = squads.into_values().filter(|(_, sums)| sums.w >= LEAST_MEMBERS);
    let banner = |(figure, sums): (Figure, Vec4)| {
        let (position, facing) = (Vec2::new(sums.x, sums.y) / sums.w, Vec2::from_angle(0.8));
        (Figure { position, facing, pose: Pose::Standing, ..figure }, sums.z / sums.w)
    };
    let mut banners: Vec<_> = large.map(banner).collect();
    banners.sort_by(|one, other| one.0.position.y.total_cmp(&other.0.position.y));
    banners
}

fn seconds(game: &Game) -> f32 {
    game.tick().number() as f32 * game.world().settings().tick_seconds()
}
