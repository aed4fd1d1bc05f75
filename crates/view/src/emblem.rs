//! Units from afar, where a sprite would be a smudge: a shape for what each is, in its team's colour,
//! and a banner over each large squad.

use glam::Vec2;

use crate::sprites::{Layers, Stamp};
use crate::{Canvas, Color, Figure, Look, Pose};

/// A banner's radius, in points.
const BANNER: f32 = 11.0;

/// What a unit is for, which its shape and its shade say.
#[derive(Clone, Copy)]
pub(crate) enum Emblem {
    /// A shield.
    Foot,
    /// A pale arrowhead.
    Shooter,
    /// A dark lozenge.
    Rider,
    /// A wheel.
    Engine,
    /// A pair of wings.
    Flyer,
    /// A square.
    Building,
}

impl Emblem {
    pub const ALL: [Self; 6] =
        [Self::Foot, Self::Shooter, Self::Rider, Self::Engine, Self::Flyer, Self::Building];

    fn of(figure: &Figure) -> Self {
        match figure.look {
            _ if figure.altitude > 0.0 => Self::Flyer,
            look if look.is_building() => Self::Building,
            Look::Archer | Look::AxeThrower | Look::Skeleton | Look::Necromancer | Look::Eel => {
                Self::Shooter
            }
            Look::Knight => Self::Rider,
            Look::Ballista | Look::Catapult | Look::Juggernaut => Self::Engine,
            _ => Self::Foot,
        }
    }

    /// How far inside the shape a point is, where the shape faces +x and reaches about 1 each way.
    pub fn depth(self, Vec2 { x, y }: Vec2) -> f32 {
        let (y, out) = (y.abs(), Vec2::new(x, y).length());
        match self {
            Self::Foot => (0.88 - out).min(0.62 - x),
            Self::Shooter => ((1.0 - x) * 0.49 - y * 0.87).min(x + 0.75),
            Self::Rider => (1.05 - x.abs() - y * 1.35) * 0.62,
            Self::Engine => (0.95 - out).min(out + 0.1),
            Self::Flyer => ((1.0 - x - y * 1.4) * 0.6).min((x + 0.55 + y * 0.4) * 0.9),
            Self::Building => 0.9 - x.abs().max(y),
        }
    }

    fn shade(self, team: Color) -> Color {
        match self {
            Self::Shooter => team.mixed(Color::WHITE, 0.5),
            Self::Rider => team.mixed(Color::BLACK, 0.3),
            Self::Flyer | Self::Engine => team.mixed(Color::WHITE, 0.25),
            Self::Foot | Self::Building => team,
        }
    }
}

impl Canvas<'_> {
    /// It points the way that the unit faces, and flashes as that strikes or is struck.
    pub(crate) fn emblem(&mut self, figure: &Figure) {
        let (camera, emblem) = (self.camera, Emblem::of(figure));
        let color = emblem.shade(Color::of_team(figure.team));
        let color = match figure.pose {
            Pose::Striking => Color::hex(0xfff7c8),
            Pose::WindingUp => color.mixed(Color::hex(0xfff7c8), 0.3),
            Pose::Fallen => color.mixed(Color::BLACK, 0.6).faded(0.6),
            _ => color,
        };
        let color = Color::from_vector(color.vector() * figure.tint.vector() / 255.0);
        let (middle, half) = (
            camera.to_screen_above(figure.position, figure.altitude),
            (figure.radius * camera.zoom * 1.5).max(1.3),
        );
        let ahead = (camera.projection.ground() * figure.facing).normalize_or(Vec2::X) * half;
        let (ahead, stamp) = match emblem {
            Emblem::Building => (Vec2::X * half * 0.75, Stamp::Emblem(emblem)),
            // So few pixels have no room for a shape and its outline.
            _ if half < 2.6 => (ahead * 0.74, Stamp::Dot),
            _ => (ahead, Stamp::Emblem(emblem)),
        };
        let corners = [
            -ahead - ahead.perp(),
            ahead - ahead.perp(),
            ahead + ahead.perp(),
            ahead.perp() - ahead,
        ];
        self.stamp(stamp, corners.map(|corner| middle + corner), color);
    }

    /// A badge with a figure in it, over where that stands, and a share of health under it.
    pub(crate) fn banner(&mut self, figure: &Figure, health: f32) {
        let (middle, team) = (self.camera.to_screen(figure.position), Color::of_team(figure.team));
        let plate = Color::hex(0xf1ead6).faded(0.92);
        for (radius, color) in [(2.8, Color::BLACK.faded(0.7)), (1.8, team), (-0.6, plate)] {
            self.stamp_upright(Stamp::Disc, middle, Vec2::splat(BANNER + radius), color);
        }
        let tiles = figure.look.height().max(2.6 * figure.look.radius());
        let (foot, scale) =
            (middle + Vec2::Y * BANNER * 0.62, 1.75 * BANNER / (tiles * self.camera.zoom));
        self.sprite(figure.subject(), Layers::Body, foot, scale, Color::WHITE);
        self.bar(middle + Vec2::Y * (BANNER + 5.0), Vec2::new(BANNER, 1.2), health, team);
    }
}
