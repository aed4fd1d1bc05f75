//! Whatever stands on the ground or flies over it, drawn from the back to the front.

use std::f32::consts::TAU;

use glam::Vec2;
use warband::{Kind, Rules, Team, Tile, TileMap, UnitView};

use crate::sprites::{HEADINGS, Layers, Prop, Stamp, Subject};
use crate::terrain::{Material, chance};
use crate::{Camera, Canvas, Color, Look, Pose};

/// With fewer points a tile than this, trees and rocks are only the colour of the ground.
const PROP_ZOOM: f32 = 6.0;
/// With fewer than this, seen from above and isometrically, units of the usual size are emblems.
const SPRITE_ZOOM: [f32; 2] = [13.0, 9.0];
/// A unit whose radius is so many points is a sprite at any zoom, and a building at half of it.
const SPRITE_RADIUS: f32 = 6.5;

/// A unit as it is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    /// Its silhouette.
    pub look: Look,
    /// Whose colour it wears.
    pub team: Team,
    /// The point of the ground under its centre.
    pub position: Vec2,
    /// The way it points.
    pub facing: Vec2,
    /// The radius of its disc, in tiles.
    pub radius: f32,
    /// Tiles above the ground.
    pub altitude: f32,
    /// Its frame of animation.
    pub pose: Pose,
    /// Multiplies its colours; white leaves them be.
    pub tint: Color,
}

impl Figure {
    /// How high flyers are drawn, in tiles.
    pub const FLYING_ALTITUDE: f32 = 1.9;

    /// A unit of one of the rules' kinds, standing and facing +x.
    pub fn new(rules: &Rules, kind: &Kind, team: Team, position: Vec2) -> Self {
        let flies = rules.class(&kind.class).is_some_and(|class| class.flying);
        Self {
            look: Look::of(kind, flies),
            team,
            position,
            facing: Vec2::X,
            radius: kind.radius,
            altitude: if flies { Self::FLYING_ALTITUDE } else { 0.0 },
            pose: Pose::Standing,
            tint: Color::WHITE,
        }
    }

    /// A living unit, standing where it is.
    pub fn of_unit(rules: &Rules, unit: UnitView<'_>) -> Self {
        Self {
            facing: unit.facing(),
            ..Self::new(rules, unit.kind(), unit.team(), unit.position())
        }
    }

    /// Tiles from the ground to its top.
    pub fn top(&self) -> f32 {
        self.altitude + self.look.height() * self.scale()
    }

    /// The middle of its body on the screen.
    pub fn middle(&self, camera: &Camera) -> Vec2 {
        camera.to_screen_above(self.position, self.altitude * 0.6 + self.top() * 0.4)
    }

    fn scale(&self) -> f32 {
        self.radius / self.look.radius()
    }

    /// Whether it is too small in this view for its sprite to be made out.
    pub(crate) fn is_emblem(&self, camera: &Camera) -> bool {
        let least = if self.look.is_building() { SPRITE_RADIUS / 2.0 } else { SPRITE_RADIUS };
        camera.zoom < SPRITE_ZOOM[camera.projection as usize] && self.radius * camera.zoom < least
    }

    pub(crate) fn subject(&self) -> Subject {
        let turns = if self.look.is_building() { 0.0 } else { self.facing.to_angle() / TAU };
        let heading = ((turns + 1.0) * f32::from(HEADINGS) + 0.5) as u8 % HEADINGS;
        let pose = match self.pose {
            Pose::Fallen => Pose::Fallen,
            _ if self.look.is_building() => Pose::Standing,
            Pose::Moving(0 | 2) => Pose::Standing,
            pose => pose,
        };
        Subject::Unit { look: self.look, team: Color::of_team(self.team), pose, heading }
    }
}

enum Standing {
    Figure(Figure),
    Prop { subject: Subject, at: Vec2, scale: f32 },
}

impl Canvas<'_> {
    /// Draws units among the map's trees, rocks and walls, so that the nearer covers the further.
    pub fn figures(&mut self, map: &TileMap, figures: impl IntoIterator<Item = Figure>) {
        let camera = self.camera;
        let depth = |point: Vec2| camera.to_screen(point).y;
        let (mut standing, mut flying) = (Vec::new(), Vec::new());
        for figure in figures {
            if !camera.sees(figure.position, figure.top() + 2.0 * figure.radius) {
                continue;
            }
            if figure.altitude > 0.0 {
                flying.push(figure);
            } else {
                standing.push((depth(figure.position), Standing::Figure(figure)));
            }
        }
        if camera.zoom >= PROP_ZOOM {
            let tiles = camera.visible_area().grown(3).intersection(map.bounds()).tiles();
            let props = tiles.filter_map(|tile| Some((tile.centre(), prop_on(map, tile)?)));
            let seen = props.filter(|&(centre, _)| camera.sees(centre, 2.2));
            standing.extend(seen.map(|(centre, prop)| (depth(centre), prop)));
            standing.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        // A base in the team's colour tells friend from foe where the models do not.
        for (_, thing) in &standing {
            if let Standing::Figure(figure) = thing
                && !(figure.is_emblem(&camera) || figure.look.is_building())
            {
                let color = Color::of_team(figure.team).faded(f32::from(figure.tint.0[3]) / 400.0);
                self.disc(figure.position, figure.radius * 1.12, color);
            }
        }
        for (_, thing) in standing {
            match thing {
                Standing::Figure(figure) => self.figure(&figure),
                Standing::Prop { subject, at, scale } => {
                    self.sprite(subject, Layers::Both, camera.to_screen(at), scale, Color::WHITE);
                }
            }
        }
        flying.sort_by(|a, b| depth(a.position).total_cmp(&depth(b.position)));
        for figure in flying.iter().filter(|figure| !figure.is_emblem(&camera)) {
            let (foot, scale) = (camera.to_screen(figure.position), figure.scale() * 0.85);
            self.sprite(figure.subject(), Layers::Shadow, foot, scale, figure.tint);
        }
        flying.iter().for_each(|figure| self.figure(figure));
    }

    /// Draws one figure over all that is there.
    pub fn figure(&mut self, figure: &Figure) {
        if figure.is_emblem(&self.camera) {
            self.emblem(figure);
        } else {
            let foot = self.camera.to_screen_above(figure.position, figure.altitude);
            let layers = if figure.altitude > 0.0 { Layers::Body } else { Layers::Both };
            self.sprite(figure.subject(), layers, foot, figure.scale(), figure.tint);
        }
    }

    /// Draws a row of hearts over a figure, of which the first `left` are red.
    pub fn hearts(&mut self, figure: &Figure, left: u8, whole: u8) {
        let half = (self.camera.zoom * 0.15).min(7.0);
        let middle = self.camera.to_screen_above(figure.position, figure.top() + 0.3);
        for heart in (0..whole).filter(|_| half >= 1.5) {
            let at = middle + Vec2::X * half * (f32::from(2 * heart + 1) - f32::from(whole));
            self.stamp_upright(Stamp::Heart, at, Vec2::splat(half + 1.0), Color::BLACK.faded(0.75));
            if heart < left {
                self.stamp_upright(Stamp::Heart, at, Vec2::splat(half), Color::hex(0xff4558));
            }
        }
    }

    /// Draws a bar over a figure, filled to a share from 0 to 1, unless the figure is only an emblem.
    pub fn health_bar(&mut self, figure: &Figure, share: f32) {
        let radius = figure.radius * self.camera.zoom;
        if figure.is_emblem(&self.camera) {
            return;
        }
        let middle = self.camera.to_screen_above(figure.position, figure.top() + 0.15);
        let half = Vec2::new(radius * 0.95, (radius * 0.1).clamp(0.9, 2.2));
        self.bar(middle, half, share, Color::of_team(figure.team));
    }

    pub(crate) fn bar(&mut self, middle: Vec2, half: Vec2, share: f32, team: Color) {
        let color = team.mixed(Color::WHITE, 0.35);
        self.stamp_upright(Stamp::Solid, middle, half + 0.9, Color::BLACK.faded(0.75));
        let filled = half.x * share.clamp(0.0, 1.0);
        self.stamp_upright(
            Stamp::Solid,
            middle - Vec2::X * (half.x - filled),
            half.with_x(filled),
            color,
        );
    }
}

fn prop_on(map: &TileMap, tile: Tile) -> Option<Standing> {
    let roll = |nth: i32| chance(tile.offset(nth * 5000, 0));
    let prop = match Material::of(map.get(tile)?) {
        Material::Forest if chance(Tile::new(tile.x / 7, tile.y / 7)) + roll(1) > 1.1 => Prop::Oak,
        Material::Forest => Prop::Pine,
        Material::Rock => Prop::Boulders,
        Material::Wall => Prop::Wall,
        Material::Swamp if roll(1) < 0.22 => Prop::Reeds,
        _ => return None,
    };
    let looseness = if prop == Prop::Wall { 0.0 } else { 0.3 };
    Some(Standing::Prop {
        subject: Subject::Prop(prop, (roll(2) * 8.0) as u8),
        at: tile.centre() + (Vec2::new(roll(3), roll(4)) - 0.5) * looseness,
        scale: 1.0 + (roll(5) - 0.4) * looseness,
    })
}
