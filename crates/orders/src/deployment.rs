//! Where several groups stand when they are sent to one place.

use glam::Vec2;
use warband_model::Destination;

/// The share of a member's room that is left between groups.
const GAP: f32 = 1.0;
/// A rank holds this many times the square root of the number of groups, and at least three.
const BROADSIDE: f32 = 1.5;
/// The share of its natural width to which a drawn-out width may squeeze a rank.
const NARROWEST: f32 = 0.2;

/// A group, as far as its place is concerned.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    /// Where it will set out from.
    pub from: Vec2,
    /// The side of the square that it would fill, and of its largest member's.
    pub side: f32,
    pub room: f32,
    pub has_melee: bool,
}

/// A place for each block: side by side in the order they are in now, with those that shoot behind.
pub(crate) fn deploy(blocks: &[Block], destination: Destination) -> Vec<Destination> {
    let mut places = vec![destination; blocks.len()];
    if blocks.len() < 2 {
        return places;
    }
    let centre = blocks.iter().map(|block| block.from).sum::<Vec2>() / blocks.len() as f32;
    let forwards = destination.facing.unwrap_or(destination.point - centre).normalize_or(Vec2::X);
    let (across, abreast) =
        (forwards.perp(), ((blocks.len() as f32).sqrt() * BROADSIDE).ceil().max(3.0));
    let mut blocks: Vec<(usize, &Block)> = blocks.iter().enumerate().collect();
    blocks.sort_by(|(_, a), (_, b)| {
        b.has_melee.cmp(&a.has_melee).then(b.from.dot(forwards).total_cmp(&a.from.dot(forwards)))
    });
    let arms = blocks.chunk_by_mut(|(_, a), (_, b)| a.has_melee == b.has_melee);
    let mut front = None;
    for rank in arms.flat_map(|arm| arm.chunks_mut(abreast as usize)) {
        rank.sort_by(|(_, a), (_, b)| a.from.dot(across).total_cmp(&b.from.dot(across)));
        let gap = GAP * rank.iter().map(|(_, block)| block.room).fold(0.0, f32::max);
        let (natural, gaps) =
            (rank.iter().map(|(_, block)| block.side).sum::<f32>(), gap * (rank.len() - 1) as f32);
        let stretch =
            destination.width.map_or(1.0, |width| ((width - gaps) / natural).max(NARROWEST));
        let depth = rank
            .iter()
            .map(|(_, block)| (block.side / stretch).max(block.room))
            .fold(0.0, f32::max);
        let front = front.get_or_insert(destination.point + forwards * depth / 2.0);
        let mut left = -(natural * stretch + gaps) / 2.0;
        for &mut (index, block) in rank {
            let width = block.side * stretch;
            places[index] =
                Destination::new(*front - forwards * depth / 2.0 + across * (left + width / 2.0))
                    .facing(forwards);
            places[index].width = destination.width.map(|most| width.min(most));
            left += width + gap;
        }
        *front -= forwards * (depth + gap);
    }
    places
}
