//! Shots in flight.

use glam::Vec3;
use warband::{Attack, Projectile, Trajectory, Vec2};

use crate::sprites::Stamp;
use crate::{Canvas, Color, Look};

/// Shots leave and arrive at about the height of a chest, in tiles.
const CHEST: f32 = 0.6;

#[derive(Clone, Copy, PartialEq)]
enum Missile {
    Arrow,
    Bolt,
    Axe,
    Stone,
    Fire,
    Glow(Color),
}

#[derive(Clone, Copy)]
pub struct Shot {
    missile: Missile,
    /// 1 for all but wide shots.
    girth: f32,
    /// Where it was before the last tick and where it is, with z up.
    from: Vec3,
    to: Vec3,
}

impl Shot {
    pub fn new(projectile: &Projectile, shooter: Look, attack: &Attack) -> Self {
        let missile = match shooter {
            _ if attack.heals => Missile::Glow(Color::hex(0x6dff8a)),
            Look::Eel => Missile::Glow(Color::hex(0x4fe8ff)),
            Look::Skeleton => Missile::Glow(Color::hex(0xc78bff)),
            Look::Demon => Missile::Fire,
            Look::Catapult | Look::Ogre => Missile::Stone,
            Look::AxeThrower | Look::Gryphon | Look::HammerKnight => Missile::Axe,
            _ if attack.splash > 0.0 => Missile::Fire,
            _ if attack.trajectory == Trajectory::Straight => Missile::Bolt,
            _ => Missile::Arrow,
        };
        let from = projectile.previous_position.extend(projectile.previous_height + CHEST);
        let girth = (attack.width / 0.45).max(1.0);
        Self { missile, girth, from, to: projectile.position.extend(projectile.height + CHEST) }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, between: f32) {
        let (camera, head) = (canvas.camera, self.from.lerp(self.to, between));
        if self.from == self.to || !camera.sees(head.truncate(), head.z + 2.0) {
            return;
        }
        let behind = |tiles: f32| head - (self.to - self.from).normalize() * tiles;
        let seen = |point: Vec3| camera.to_screen_above(point.truncate(), point.z);
        let width = |tiles: f32| (tiles * self.girth * camera.zoom).max(0.6);
        let (wood, steel, shade) =
            (Color::hex(0x4a3018), Color::hex(0xf4f6fa), Color::BLACK.faded(0.3));
        match self.missile {
            Missile::Arrow | Missile::Bolt => {
                let size = if self.missile == Missile::Bolt { 1.7 } else { 1.0 };
                let (tail, tip) = (behind(0.75 * size), seen(head));
                if camera.zoom > 8.0 {
                    canvas.line([head.truncate(), tail.truncate()], width(0.05), shade);
                    canvas.stroke(tip, seen(behind(1.7 * size)), width(0.06), steel.faded(0.2));
                    canvas.stroke(tip, seen(tail), width(0.1 * size), wood);
                }
                canvas.stroke(tip, seen(tail), width(0.045 * size), Color::hex(0xfff3d0));
            }
            Missile::Axe => {
                let spin = Vec2::from_angle((head.x + head.y) * 3.0) * width(0.22);
                canvas.stain(head.truncate(), 0.2, shade);
                canvas.stroke(seen(head) - spin, seen(head) + spin, width(0.07), wood);
                canvas.stroke(
                    seen(head) + spin * 0.7,
                    seen(head) + spin * 0.7 + spin.perp() * 0.8,
                    width(0.15),
                    steel,
                );
            }
            Missile::Glow(color) => {
                canvas.stain(head.truncate(), 0.2, shade);
                for (back, opacity) in [(0.5, 0.3), (0.25, 0.6), (0.0, 1.0)] {
                    let point = behind(back);
                    canvas.puff(point.truncate(), point.z, 0.32, color.faded(opacity));
                }
                canvas.stamp_upright(
                    Stamp::Disc,
                    seen(head),
                    Vec2::splat(width(0.09)),
                    Color::WHITE,
                );
            }
            Missile::Stone | Missile::Fire => {
                canvas.stain(head.truncate(), 0.4, shade);
                for step in (0..7).rev().map(|step| step as f32) {
                    let point = behind(step * 0.22);
                    let flame = Color::hex(0xffb02e).mixed(Color::hex(0x70605a), step / 6.0);
                    canvas.puff(
                        point.truncate(),
                        point.z,
                        (0.46 - step * 0.04) * self.girth.sqrt(),
                        flame.faded(0.9 - step * 0.11),
                    );
                }
                let core =
                    Color::hex(if self.missile == Missile::Stone { 0x4b4640 } else { 0xfff4c4 });
                canvas.stamp_upright(Stamp::Disc, seen(head), Vec2::splat(width(0.19)), core);
                let (lit, gleam) = (seen(head) - width(0.05), Color::WHITE.faded(0.45));
                canvas.stamp_upright(Stamp::Haze, lit, Vec2::splat(width(0.13)), gleam);
            }
        }
    }
}
