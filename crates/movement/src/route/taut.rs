//! Pulls a path of grid steps taut, so that units walk at any angle.

use glam::Vec2;

use crate::way::Way;

/// The corners of a taut line along `points`, of which each must be reachable from the last.
///
/// One pass leaves its corners wherever the view ran out, which is past the walls' own. A second
/// pass from the other end draws them back.
pub(crate) fn pull_taut(way: &Way<'_>, points: &[Vec2]) -> Vec<Vec2> {
    let forwards = skip_ahead(way, points);
    if forwards.len() <= 2 {
        return forwards;
    }
    let mut backwards: Vec<Vec2> = forwards
        .windows(2)
        .flat_map(|leg| steps(leg[0], leg[1]))
        .chain(forwards.last().copied())
        .collect();
    backwards.reverse();
    let mut corners = skip_ahead(way, &backwards);
    corners.reverse();
    drop_needless_corners(way, &mut corners);
    corners
}

/// Points about a tile apart, from `from` up to but without `to`.
pub(super) fn steps(from: Vec2, to: Vec2) -> impl Iterator<Item = Vec2> {
    let count = from.distance(to) as u32 + 1;
    (0..count).map(move |step| from + (to - from) * (step as f32 / count as f32))
}

/// From each corner, jumps to a far point that is in view and no dearer to reach directly.
fn skip_ahead(way: &Way<'_>, points: &[Vec2]) -> Vec<Vec2> {
    let mut spent = vec![0.0];
    for leg in points.windows(2) {
        spent.push(spent[spent.len() - 1] + way.footing.line_cost(leg[0], leg[1]));
    }
    let (mut corners, mut corner) = (points[..1].to_vec(), 0);
    while corner + 1 < points.len() {
        let reaches = |index: usize| {
            is_shortcut(way, points[corner], points[index], spent[index] - spent[corner])
        };
        // Doubles the jump while it can, then halves the gap to the first point that failed.
        let (mut reached, mut failed) = (corner + 1, None);
        while reached + 1 < failed.unwrap_or(points.len()) {
            let next = failed
                .map_or((reached + 2 * (reached - corner) + 2).min(points.len() - 1), |failed| {
                    (reached + failed) / 2
                });
            if reaches(next) { reached = next } else { failed = Some(next) }
        }
        corners.push(points[reached]);
        corner = reached;
    }
    corners
}

fn drop_needless_corners(way: &Way<'_>, corners: &mut Vec<Vec2>) {
    let mut index = 0;
    while let Some(&[before, corner, after]) = corners.get(index..).and_then(<[Vec2]>::first_chunk)
    {
        if is_shortcut(
            way,
            before,
            after,
            way.footing.line_cost(before, corner) + way.footing.line_cost(corner, after),
        ) {
            corners.remove(index + 1);
        } else {
            index += 1;
        }
    }
}

fn is_shortcut(way: &Way<'_>, from: Vec2, to: Vec2, cost_of_path: f32) -> bool {
    way.is_clear(from, to) && way.footing.line_cost(from, to) <= cost_of_path + 0.05
}
