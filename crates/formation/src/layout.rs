//! The shapes.

use glam::Vec2;

use crate::tuning::{COLUMN_FILES, LINE_FILES, SPACING};

/// A list with an entry for each member, which for most squads needs no allocation.
pub type PerMember<T> = smallvec::SmallVec<[T; 128]>;

/// How slots are drawn up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape<'a> {
    /// As square as it can be.
    Box,
    /// In ranks of up to 16.
    Line,
    /// Two abreast.
    Column,
    /// Each rank one wider than the one before.
    Wedge,
    /// In ranks no wider than this, from edge to edge.
    Width(f32),
    /// At these offsets, as they are given, with any further members in ranks behind.
    Custom(&'a [Vec2]),
}

/// One offset for each radius. They fill the front rank first, from left to right, and except for
/// [`Shape::Custom`] their mean is zero.
pub fn lay_out(shape: Shape<'_>, radii: &[f32]) -> Vec<Vec2> {
    offsets(shape, radii).into_vec()
}

/// [`lay_out`] into a list that is kept, which for up to 128 members allocates nothing.
pub fn lay_out_into(shape: Shape<'_>, radii: &[f32], list: &mut impl Extend<Vec2>) {
    list.extend(offsets(shape, radii));
}

pub(crate) fn offsets(shape: Shape<'_>, radii: &[f32]) -> PerMember<Vec2> {
    let smallest = radii.iter().copied().fold(f32::MAX, f32::min);
    let fits_in = |width: f32| move |_: usize, _: usize, taken: f32| taken <= width * 1.001;
    match shape {
        Shape::Box => {
            let side = radii
                .iter()
                .map(|radius| (radius / smallest) * (radius / smallest))
                .sum::<f32>()
                .sqrt();
            ranks(radii, fits_in((side - 1e-3).ceil() * SPACING * smallest))
        }
        Shape::Line => ranks(radii, |_, files, _| files <= LINE_FILES),
        Shape::Column => ranks(radii, |_, files, _| files <= COLUMN_FILES),
        Shape::Wedge => ranks(radii, |rank, files, _| files <= rank + 1),
        Shape::Width(width) => ranks(radii, fits_in(width + (SPACING - 2.0) * smallest)),
        Shape::Custom(offsets) => {
            let (given, surplus) = radii.split_at(offsets.len().min(radii.len()));
            let behind = lay_out_behind(&offsets[..given.len()], radii, surplus);
            offsets[..given.len()].iter().copied().chain(behind).collect()
        }
    }
}

fn lay_out_behind(front: &[Vec2], radii: &[f32], surplus: &[f32]) -> PerMember<Vec2> {
    let block = offsets(Shape::Box, surplus);
    let rear = front.iter().map(|offset| offset.x).reduce(f32::min);
    let gap = SPACING * radii.iter().copied().fold(0.0, f32::max);
    let shift = rear.zip(block.first()).map_or(0.0, |(rear, first)| rear - gap - first.x);
    block.into_iter().map(|offset| offset + Vec2::X * shift).collect()
}

/// Fills ranks while `has_room(rank, files, width)` allows the next member.
fn ranks(mut radii: &[f32], has_room: impl Fn(usize, usize, f32) -> bool) -> PerMember<Vec2> {
    let mut offsets = PerMember::with_capacity(radii.len());
    let mut front = 0.0;
    for rank in 0.. {
        let Some(first) = radii.first() else { break };
        let (mut files, mut width) = (1, SPACING * first);
        while radii
            .get(files)
            .is_some_and(|radius| has_room(rank, files + 1, width + SPACING * radius))
        {
            width += SPACING * radii[files];
            files += 1;
        }
        let depth = SPACING * radii[..files].iter().copied().fold(0.0, f32::max);
        let mut left = -width / 2.0;
        for radius in &radii[..files] {
            offsets.push(Vec2::new(front - depth / 2.0, left + SPACING * radius / 2.0));
            left += SPACING * radius;
        }
        front -= depth;
        radii = &radii[files..];
    }
    let centre = offsets.iter().sum::<Vec2>() / offsets.len() as f32;
    offsets.iter_mut().for_each(|offset| *offset -= centre);
    offsets
}
