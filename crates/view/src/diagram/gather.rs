//! From a game's planners to a diagram.

use std::collections::BTreeSet;

use warband::insight::{Doing, TilePurpose};
use warband::{Actor, Area, Game, Order, Target, Tile, UnitId, UnitView, Vec2};

use super::{Diagram, Meaning, Overlay, Shape};
use crate::Camera;

const SECTOR_SIDE: i32 = 16;
/// No overlay draws more shapes than this, nor is about more units.
const MOST_SHAPES: usize = 30_000;
const MOST_RANGES: usize = 40;

impl Diagram {
    /// Gathers overlays for what a camera sees. They are about the `chosen` units or, with none
    /// chosen, about those in view; only queued orders are never shown unasked.
    pub fn of(
        game: &Game,
        overlays: &BTreeSet<Overlay>,
        chosen: &[UnitId],
        camera: &Camera,
    ) -> Self {
        let world = game.world();
        let area = camera.visible_area().grown(4).intersection(world.map().bounds());
        let mut units: Vec<_> = chosen.iter().filter_map(|&unit| world.unit(unit)).collect();
        let is_chosen = !units.is_empty();
        if !is_chosen && overlays.iter().any(|&overlay| overlay != Overlay::Orders) {
            units.extend(world.units_in(area).take(MOST_SHAPES));
        }
        // A unit with orders of its own does not march with its squad.
        let director = |unit: &UnitView<'_>| match game.orders(unit.id()).next() {
            Some(_) => Actor::Unit(unit.id()),
            None => Actor::Squad(unit.squad().id()),
        };
        let actors = units.iter().map(director).collect();
        let mut survey =
            Survey { game, area, zoom: camera.zoom, units, actors, diagram: Self::default() };
        for overlay in overlays {
            let before = survey.diagram.shapes.len();
            match overlay {
                Overlay::Orders if is_chosen => survey.orders(),
                Overlay::Orders => {}
                Overlay::Field => survey.field(),
                Overlay::Sectors => survey.sectors(),
                Overlay::Searches => survey.searches(),
                Overlay::Slots => survey.slots(),
                Overlay::Melee => survey.melee(),
                Overlay::Ranges => survey.ranges(is_chosen),
            }
            survey.diagram.shapes.truncate(before + MOST_SHAPES);
        }
        survey.diagram
    }
}

struct Survey<'a> {
    game: &'a Game,
    area: Area,
    zoom: f32,
    units: Vec<UnitView<'a>>,
    actors: BTreeSet<Actor>,
    diagram: Diagram,
}

impl Survey<'_> {
    fn add(&mut self, meaning: Meaning, shape: Shape) {
        self.diagram.shapes.push((meaning, shape));
    }

    fn trace(&mut self, meaning: Meaning, points: impl Iterator<Item = Vec2>) {
        let points: Vec<_> = points.collect();
        points.windows(2).for_each(|pair| self.add(meaning, Shape::Line(pair[0], pair[1])));
    }

    fn orders(&mut self) {
        let (game, world) = (self.game, self.game.world());
        for actor in self.actors.clone() {
            let Some(mut from) = world.centre_of(actor) else { continue };
            for (place, queued) in game.orders(actor).enumerate() {
                let (meaning, to) = match queued.order {
                    Some(Order::Move(to)) => (Meaning::March, Some(to.point)),
                    Some(Order::Follow(other)) => (Meaning::March, world.centre_of(other)),
                    Some(Order::AttackMove(to)) => (Meaning::Assault, Some(to.point)),
                    Some(Order::Patrol(to) | Order::Attack(Target::Ground(to))) => {
                        (Meaning::Assault, Some(to))
                    }
                    Some(Order::Attack(Target::Unit(unit))) => {
                        (Meaning::Assault, world.centre_of(unit))
                    }
                    Some(Order::Attack(Target::Squad(squad))) => {
                        (Meaning::Assault, world.centre_of(squad))
                    }
                    _ => continue,
                };
                let Some(to) = to else { continue };
                // The running order follows what is left of its route, if that leads there.
                let mut route: Vec<_> =
                    game.insight().route(actor).filter(|_| place == 0).collect();
                if route.last().is_some_and(|end| end.distance(to) > 8.0) {
                    route.clear();
                }
                let distance = |index: &usize| route[*index].distance_squared(from);
                let passed = (0..route.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
                let ahead = route.into_iter().skip(passed.unwrap_or(0) + 2);
                self.trace(meaning, [from].into_iter().chain(ahead).chain([to]));
                self.add(meaning, Shape::Circle(to, 0.45));
                from = to;
            }
        }
    }

    /// The march whose field is shown: the first that has one.
    fn marcher(&self) -> Option<Actor> {
        self.actors
            .iter()
            .copied()
            .find(|&actor| self.game.insight().field_sectors(actor).next().is_some())
    }

    fn field(&mut self) {
        let Some(actor) = self.marcher() else { return };
        let spacing = (15.0 / self.zoom).ceil() as i32;
        for arrow in self.game.insight().field_arrows(actor, self.area) {
            let tile = Tile::containing(arrow.at);
            self.diagram.costs.insert(tile, arrow.cost);
            if tile.x % spacing == 0 && tile.y % spacing == 0 {
                let half = arrow.direction * 0.3 * spacing as f32;
                self.add(Meaning::Flow, Shape::Arrow(arrow.at - half, arrow.at + half));
            }
        }
    }

    fn sectors(&mut self) {
        let (insight, map) = (self.game.insight(), self.game.world().map().bounds());
        for place in self.area.coarsened(SECTOR_SIDE).tiles().take(MOST_SHAPES / 3) {
            let sector =
                Area::new(place.x * SECTOR_SIDE, place.y * SECTOR_SIDE, SECTOR_SIDE, SECTOR_SIDE);
            self.add(Meaning::Sector, Shape::Frame(sector.intersection(map)));
        }
        for sector in self.marcher().into_iter().flat_map(|actor| insight.field_sectors(actor)) {
            self.add(Meaning::BuiltSector, Shape::Frame(sector.intersection(map)));
        }
        let walkers = self.units.iter().copied().chain(self.game.world().units());
        let walker =
            walkers.take(MOST_SHAPES).find(|unit| insight.portals(unit.id()).next().is_some());
        for portal in walker.into_iter().flat_map(|walker| insight.portals(walker.id())) {
            if self.area.contains(portal.from) {
                self.add(Meaning::Portal, Shape::Line(portal.from.centre(), portal.to.centre()));
            }
        }
    }

    fn searches(&mut self) {
        let (insight, area) = (self.game.insight(), self.area);
        let frontier: BTreeSet<Tile> =
            insight.frontiers().filter(|&tile| area.contains(tile)).collect();
        for tile in frontier {
            self.add(Meaning::Frontier, Shape::Tiles(Area::spanning(tile, tile)));
        }
        for unit in self.units.clone() {
            self.trace(Meaning::Path, [unit.position()].into_iter().chain(insight.path(unit.id())));
            if insight.doing(unit.id()) == Some(Doing::AwaitingPath) {
                self.add(
                    Meaning::AwaitingPath,
                    Shape::Circle(unit.position(), unit.kind().radius + 0.3),
                );
            }
        }
    }

    fn slots(&mut self) {
        let (insight, world) = (self.game.insight(), self.game.world());
        for actor in self.actors.clone() {
            self.trace(Meaning::Route, insight.route(actor));
            for (unit, slot) in insight.slots(actor) {
                let Some(unit) = world.unit(unit) else { continue };
                self.add(Meaning::Slot, Shape::Circle(slot, unit.kind().radius));
                if unit.position().distance(slot) > 0.6 {
                    self.add(Meaning::Slot, Shape::Line(unit.position(), slot));
                }
            }
        }
    }

    fn melee(&mut self) {
        let (game, area) = (self.game, self.area);
        for held in game.insight().melee_tiles().filter(|held| area.contains(held.area.first())) {
            let meaning = match held.purpose {
                TilePurpose::Strike => Meaning::Striking,
                TilePurpose::Shoot => Meaning::Shooting,
                _ => Meaning::Waiting,
            };
            self.add(meaning, Shape::Tiles(held.area));
            if let Some(holder) = game.world().unit(held.holder).filter(|_| !held.has_arrived) {
                self.add(meaning, Shape::Line(holder.position(), held.area.centre()));
            }
        }
    }

    fn ranges(&mut self, is_chosen: bool) {
        let mut circles_left = MOST_RANGES;
        for unit in self.units.clone() {
            let (at, kind) = (unit.position(), unit.kind());
            let target = self.game.insight().target(unit.id());
            if let Some(target) = target.and_then(|target| self.game.world().centre_of(target)) {
                self.add(Meaning::Target, Shape::Arrow(at, target));
            }
            let stands_for_its_squad = unit.squad().commander().id() == unit.id();
            if circles_left > 0 && (stands_for_its_squad || (is_chosen && self.units.len() <= 6)) {
                circles_left -= 1;
                self.add(Meaning::Sight, Shape::Circle(at, unit.sight()));
                let ranges =
                    kind.attacks.iter().flat_map(|attack| [attack.min_range, attack.range]);
                for range in ranges.filter(|&range| range > 0.0) {
                    self.add(Meaning::Range, Shape::Circle(at, kind.radius + range));
                }
            }
        }
    }
}
