//! What a fight leaves to be seen for a while: the fallen, blasts and tracers.

use glam::Vec2;

use crate::{Canvas, Color, Figure, Pose};

#[derive(Clone, Copy)]
pub enum Sign {
    Fallen(Figure),
    /// A blast of this radius.
    Blast(f32),
    /// An instant shot from this point.
    Tracer(Vec2),
}

#[derive(Clone, Copy)]
pub struct Mark {
    pub sign: Sign,
    pub at: Vec2,
    /// The second of the game at which it was made.
    pub made: f32,
}

impl Mark {
    /// How many seconds it lasts.
    pub fn life(&self) -> f32 {
        match self.sign {
            Sign::Fallen(figure) if figure.look.is_building() => 120.0,
            Sign::Fallen(_) => 12.0,
            Sign::Blast(_) => 8.0,
            Sign::Tracer(_) => 0.2,
        }
    }

    pub fn draw_on_ground(&self, canvas: &mut Canvas<'_>, now: f32) {
        let age = (now - self.made).max(0.0);
        // In steps, so that an animation need not store every mark again in every frame.
        let opacity = ((self.life() - age) * 2.0).ceil().min(4.0) / 4.0;
        match self.sign {
            Sign::Fallen(mut figure) => {
                figure.altitude = (figure.altitude - 9.0 * age * age).max(0.0);
                (figure.pose, figure.tint) =
                    (Pose::Fallen, Color::hex(0x94908a).faded(opacity * 0.8));
                canvas.stain(
                    self.at,
                    figure.radius * 1.6,
                    Color::hex(0x33200f).faded(0.45 * opacity),
                );
                canvas.figure(&figure);
            }
            Sign::Blast(radius) => {
                canvas.stain(self.at, radius, Color::hex(0x1d150e).faded(0.4 * opacity))
            }
            Sign::Tracer(_) => {}
        }
    }

    pub fn draw_in_air(&self, canvas: &mut Canvas<'_>, now: f32) {
        let age = (now - self.made).max(0.0);
        match self.sign {
            Sign::Fallen(figure) if figure.radius >= 0.65 => {
                self.blast(canvas, figure.radius * 1.3, age / 1.1);
            }
            Sign::Fallen(figure) if age < 0.5 => {
                let dust = Color::hex(0xd9ccb0).faded(0.7 - age * 1.4);
                canvas.puff(
                    self.at,
                    figure.altitude + 0.3 + age,
                    figure.radius * (1.2 + age * 2.0),
                    dust,
                );
            }
            Sign::Fallen(_) => {}
            Sign::Blast(radius) => self.blast(canvas, radius, age / 0.75),
            Sign::Tracer(from) => {
                let [from, to] = [from, self.at].map(|end| canvas.camera.to_screen_above(end, 0.7));
                canvas.stroke(from, to, 1.5, Color::hex(0xfff2c0).faded(1.0 - age / self.life()));
            }
        }
    }

    /// A flash, a shock wave, and fire that turns to smoke, as `progress` goes from 0 to 1.
    fn blast(&self, canvas: &mut Canvas<'_>, radius: f32, progress: f32) {
        if progress >= 1.0 {
            return;
        }
        let (spread, left) = (1.0 - (1.0 - progress).powi(4), 1.0 - progress);
        canvas.ring(
            self.at,
            radius * (0.3 + 0.8 * spread),
            Color::hex(0xffe2a0).faded(0.6 * left.powi(3)),
        );
        let fire = Color::hex(0xff9a24).mixed(Color::hex(0x3a3430), (progress * 2.0).min(1.0));
        for lobe in 0..7 {
            let way = Vec2::from_angle(lobe as f32 * 2.4 + self.at.x * 7.0);
            let out = way * radius * spread * (0.2 + 0.07 * lobe as f32);
            let height = 0.3 + progress * (1.5 - 0.15 * lobe as f32);
            canvas.puff(
                self.at + out,
                height,
                radius * (0.3 + 0.3 * spread),
                fire.faded(left * 1.2),
            );
            let spark = Color::hex(0xffe9a0).faded(left * 2.0 - 0.6);
            canvas.puff(self.at - out * 2.0, 5.0 * progress * left, 0.11, spark);
        }
        canvas.puff(
            self.at,
            0.4,
            radius * (0.5 + spread * 0.6),
            Color::hex(0xffe6a8).faded(left.powi(4)).glowing(),
        );
    }
}
