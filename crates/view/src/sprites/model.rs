//! Small solid models. They are measured in tiles, with x forwards, y to the right and z up.

use std::f32::consts::{PI, SQRT_2, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3};

use crate::Color;

type Point = [f32; 3];

#[derive(Default)]
pub struct Model {
    pub faces: Vec<([Vec3; 3], Color)>,
}

impl Model {
    /// A flat convex polygon, seen from both sides.
    pub fn sheet(&mut self, corners: &[Point], color: Color) {
        for pair in corners[1..].windows(2) {
            self.faces.push(([corners[0], pair[0], pair[1]].map(Vec3::from), color));
        }
    }

    pub fn ball(&mut self, centre: Point, radius: f32, color: Color) {
        self.egg(centre, [radius; 3], color);
    }

    pub fn egg(&mut self, centre: Point, radii: Point, color: Color) {
        let profile = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0].map(|ring| {
            let (radius, height) = (PI * ring / 5.0).sin_cos();
            (radius, height)
        });
        self.lathe(placed(centre, radii), &profile, 8, color);
    }

    /// A box that reaches `half` to each side of its centre.
    pub fn block(&mut self, centre: Point, half: Point, color: Color) {
        let profile = [(0.0, -1.0), (SQRT_2, -1.0), (SQRT_2, 1.0), (0.0, 1.0)];
        self.lathe(placed(centre, half), &profile, 4, color);
    }

    /// A hipped roof over a rectangle, whose top is the share `flat` of its base.
    pub fn roof(&mut self, base: Point, size: Point, flat: f32, color: Color) {
        let profile = [(SQRT_2, 0.0), (SQRT_2 * flat, 1.0), (0.0, 1.0)];
        self.lathe(placed(base, size), &profile, 4, color);
    }

    pub fn rod(&mut self, from: Point, to: Point, radius: f32, color: Color) {
        self.taper(from, to, [radius; 2], color);
    }

    pub fn spike(&mut self, base: Point, tip: Point, radius: f32, color: Color) {
        self.taper(base, tip, [radius, 0.0], color);
    }

    /// A rod with a radius for each end.
    pub fn taper(&mut self, from: Point, to: Point, radii: [f32; 2], color: Color) {
        let along = Vec3::from(to) - Vec3::from(from);
        let turn = Quat::from_rotation_arc(Vec3::Z, along.normalize_or(Vec3::Z));
        let length = along.length();
        let profile = [(0.0, 0.0), (radii[0], 0.0), (radii[1], length), (0.0, length)];
        let sides = if radii[0] < 0.1 { 5 } else { 10 };
        self.lathe(Affine3A::from_rotation_translation(turn, from.into()), &profile, sides, color);
    }

    /// Adds what `build` makes round its own origin, tipped forwards by `pitch` radians.
    pub fn hinged(&mut self, hinge: Point, pitch: f32, build: impl FnOnce(&mut Self)) {
        self.moved(
            Affine3A::from_rotation_translation(Quat::from_rotation_y(pitch), hinge.into()),
            build,
        );
    }

    /// Adds what `build` makes, and its mirror image on the other side.
    pub fn paired(&mut self, build: impl Fn(&mut Self)) {
        build(self);
        self.moved(Affine3A::from_scale(Vec3::new(1.0, -1.0, 1.0)), build);
    }

    pub fn moved(&mut self, transform: Affine3A, build: impl FnOnce(&mut Self)) {
        let first = self.faces.len();
        build(self);
        for (corners, _) in &mut self.faces[first..] {
            *corners = corners.map(|corner| transform.transform_point3(corner));
        }
    }

    /// Spins a profile of radii and heights round the z axis.
    fn lathe(&mut self, transform: Affine3A, profile: &[(f32, f32)], sides: u8, color: Color) {
        for side in 0..sides {
            let [left, right] = [0.5, 1.5]
                .map(|edge| Vec2::from_angle(TAU * (f32::from(side) + edge) / f32::from(sides)));
            let point = |way: Vec2, (radius, height): (f32, f32)| {
                transform.transform_point3((way * radius).extend(height)).into()
            };
            for pair in profile.windows(2) {
                let (low, high) = (pair[0], pair[1]);
                let corners =
                    [point(left, low), point(right, low), point(right, high), point(left, high)];
                self.sheet(&corners, color);
            }
        }
    }
}

fn placed(centre: Point, scale: Point) -> Affine3A {
    Affine3A::from_scale_rotation_translation(scale.into(), Quat::IDENTITY, centre.into())
}
