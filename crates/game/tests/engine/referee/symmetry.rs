//! The eight ways to mirror and transpose a scenario. None may change how it goes.

use warband::{Area, Order, Placement, Scenario, ScriptedOrder, Terrain, Tile, TileMap, Vec2};

/// Bit 0 mirrors x, bit 1 mirrors y, and bit 2 then swaps them.
#[derive(Clone, Copy, Debug)]
pub struct Symmetry(pub u8);

impl Symmetry {
    pub fn scenario(self, original: &Scenario) -> Scenario {
        let (mut scenario, map) = (original.clone(), &original.map);
        let point = |point: &mut Vec2| *point = self.swapped(self.mirrored(*point, map));
        let tile = |tile: Tile| Tile::containing(self.swapped(self.mirrored(tile.centre(), map)));
        let area = |area: Area| Area::spanning(tile(area.first()), tile(area.last()));

        let bounds = area(map.bounds());
        scenario.map = TileMap::filled(bounds.width, bounds.height, Terrain::GROUND).unwrap();
        for old in map.bounds().tiles() {
            scenario.map.fill(Area::spanning(tile(old), tile(old)), map.get(old).unwrap());
        }
        for squad in &mut scenario.squads {
            match &mut squad.placement {
                Placement::At(at) => point(at),
                Placement::Area(tiles) => *tiles = area(*tiles),
                Placement::Positions(points) => points.iter_mut().for_each(point),
                other => panic!("cannot mirror {other:?}"),
            }
        }
        for timed in &mut scenario.orders {
            match &mut timed.order {
                ScriptedOrder::Plain(Order::Move(to) | Order::AttackMove(to)) => {
                    point(&mut to.point)
                }
                ScriptedOrder::Plain(Order::Patrol(to)) => point(to),
                _ => {}
            }
        }
        scenario.edits.iter_mut().for_each(|edit| edit.area = area(edit.area));
        scenario
    }

    pub fn back(self, point: Vec2, original: &TileMap) -> Vec2 {
        self.mirrored(self.swapped(point), original)
    }

    fn mirrored(self, point: Vec2, map: &TileMap) -> Vec2 {
        let mirror = |bit: u8, coordinate: f32, side: i32| {
            if self.0 & bit == 0 { coordinate } else { side as f32 - coordinate }
        };
        Vec2::new(mirror(1, point.x, map.width()), mirror(2, point.y, map.height()))
    }

    fn swapped(self, point: Vec2) -> Vec2 {
        if self.0 & 4 == 0 { point } else { Vec2::new(point.y, point.x) }
    }
}
