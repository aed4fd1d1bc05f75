//! Cuts a large crowd into bands that fit the cache and can be solved side by side.
//!
//! Each band also holds copies of the bodies just beyond its edges, whose results it discards. The
//! cuts depend on the bodies alone, so the number of threads changes nothing.

use glam::Vec2;
use rayon::prelude::*;

use crate::contacts::Contacts;
use crate::{Body, Surroundings};

const BODIES_A_BAND: usize = 6000;
/// A band sees this many of the largest radius beyond its edges. Pushes from further off fade.
const HALO: f32 = 5.0;
/// The resolution at which the cuts are chosen.
const SLICES: usize = 1024;

#[derive(Clone, Debug, Default)]
struct Band {
    /// The least and the greatest y at which its own bodies start.
    span: [f32; 2],
    /// Which bodies it holds: first its own, then the copies.
    names: Vec<u32>,
    copies: Vec<u32>,
    bodies: Vec<Body>,
    contacts: Contacts,
}

impl Band {
    fn own(&self) -> &[u32] {
        &self.names[..self.names.len() - self.copies.len()]
    }
}

/// The contact solver. It keeps nothing from one call to the next but memory to reuse.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    bands: Vec<Band>,
    halo: f32,
}

impl Solver {
    /// Corrects each body's `to`, which must already be clear of walls.
    pub fn separate(&mut self, bodies: &mut [Body], surroundings: &impl Surroundings) {
        self.bands
            .resize_with(bodies.len().div_ceil(BODIES_A_BAND).clamp(1, SLICES / 4), Band::default);
        if let [only] = self.bands.as_mut_slice() {
            return only.contacts.solve(bodies, surroundings, |index| index);
        }
        self.cut(bodies);
        let all: &[Body] = bodies;
        self.bands.par_iter_mut().with_max_len(1).for_each(
            |Band { names, bodies, contacts, .. }| {
                bodies.clear();
                bodies.extend(names.iter().map(|&name| all[name as usize]));
                contacts.solve(bodies, surroundings, |index| names[index] as usize);
            },
        );
        for band in &self.bands {
            band.own()
                .iter()
                .zip(&band.bodies)
                .for_each(|(&name, body)| bodies[name as usize].to = body.to);
        }
    }

    /// Visits the bodies of the last call that ended within about `reach` of a point, edge
    /// included, and perhaps a few just beyond.
    #[inline]
    pub fn for_each_near(&self, point: Vec2, reach: f32, mut visit: impl FnMut(usize)) {
        if let [only] = self.bands.as_slice() {
            return only.contacts.grid.for_each_near(point, reach, visit);
        }
        let window = reach + self.halo / 2.0;
        let first = self.bands.partition_point(|band| band.span[1] < point.y - window);
        for band in self.bands[first..].iter().take_while(|band| band.span[0] <= point.y + window) {
            let own = band.own();
            band.contacts.grid.for_each_near(point, reach, |index| {
                own.get(index).into_iter().for_each(|&name| visit(name as usize))
            });
        }
    }

    /// Deals the bodies out to bands of about equal counts.
    fn cut(&mut self, bodies: &[Body]) {
        let (mut top, mut bottom, mut radius) = (f32::MAX, f32::MIN, 0.0);
        for body in bodies {
            top = if body.from.y < top { body.from.y } else { top };
            bottom = if body.from.y > bottom { body.from.y } else { bottom };
            radius = if body.radius > radius { body.radius } else { radius };
        }
        self.halo = HALO * radius;
        // A slice is no thinner than the halo, so copies go only to the bands next door.
        let thickness = ((bottom - top) / (SLICES - 1) as f32).max(self.halo);
        let scale = thickness.recip();
        let slice_of = |body: &Body| (((body.from.y - top) * scale) as usize).min(SLICES - 1);

        // Every eighth body is sample enough to place the cuts.
        let mut band_of = [0; SLICES];
        let sample = bodies.iter().step_by(8);
        let sample_a_band = sample.len().div_ceil(self.bands.len());
        sample.for_each(|body| band_of[slice_of(body)] += 1);
        self.bands.iter_mut().for_each(|band| {
            band.span = [f32::MAX; 2];
            band.names.clear();
            band.copies.clear();
        });
        let (mut band, mut held) = (0, 0);
        for (slice, entry) in band_of.iter_mut().enumerate() {
            if held >= sample_a_band * (band + 1) && band + 1 < self.bands.len() {
                band += 1;
            }
            held += std::mem::replace(entry, band);
            let (span, start) = (&mut self.bands[band].span, top + slice as f32 * thickness);
            *span = [span[0].min(start), start + thickness];
        }

        for (name, body) in (0..).zip(bodies) {
            let band = band_of[slice_of(body)];
            let [start, end] = self.bands[band].span;
            self.bands[band].names.push(name);
            if body.from.y < start + self.halo && band > 0 {
                self.bands[band - 1].copies.push(name);
            }
            if body.from.y > end - self.halo && band + 1 < self.bands.len() {
                self.bands[band + 1].copies.push(name);
            }
        }
        self.bands.iter_mut().for_each(|band| band.names.extend(&band.copies));
    }
}
