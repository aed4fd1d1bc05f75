//! Shapes, and the tiles that they take.

use std::f64::consts::TAU;

use glam::{DAffine2, DVec2};
use warband_grid::{Area, Tile};

/// A polygon, a polyline or a point. It has at least one corner.
#[derive(Clone)]
pub(crate) struct Shape {
    corners: Vec<DVec2>,
    is_closed: bool,
}

impl Shape {
    pub fn new(corners: Vec<DVec2>, is_closed: bool) -> Option<Self> {
        (!corners.is_empty()).then_some(Self { corners, is_closed })
    }

    pub fn point(at: DVec2) -> Self {
        Self { corners: vec![at], is_closed: false }
    }

    /// From the origin to `size`, as are the other shapes that have a size.
    pub fn rectangle(size: DVec2) -> Self {
        let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|corner| corner * size);
        Self { corners: corners.into(), is_closed: true }
    }

    pub fn ellipse(size: DVec2) -> Self {
        Self::rounded(size, size / 2.0)
    }

    pub fn capsule(size: DVec2) -> Self {
        Self::rounded(size, DVec2::splat(size.min_element() / 2.0))
    }

    fn rounded(size: DVec2, radii: DVec2) -> Self {
        const CORNERS: u8 = 64;
        let on_rim = |corner: u8| {
            let outwards = DVec2::from_angle(TAU * (f64::from(corner) + 0.5) / f64::from(CORNERS));
            size / 2.0 + outwards.signum() * (size / 2.0 - radii) + outwards * radii
        };
        Self { corners: (0..CORNERS).map(on_rim).collect(), is_closed: true }
    }

    #[must_use]
    pub fn transformed(&self, transform: DAffine2) -> Self {
        self.mapped(|corner| transform.transform_point2(corner))
    }

    pub fn centre(&self) -> DVec2 {
        self.corners.iter().sum::<DVec2>() / self.corners.len() as f64
    }

    pub fn is_point(&self) -> bool {
        self.corners.iter().all(|&corner| corner == self.corners[0])
    }

    /// Whether it keeps within `reach` of a point, along both axes.
    pub fn is_within(&self, reach: f64, of: DVec2) -> bool {
        self.corners.iter().all(|corner| (*corner - of).abs().max_element() <= reach)
    }

    /// The tiles of `bounds` that it takes, in runs that may overlap.
    ///
    /// These are the tiles whose centres it covers and, wherever it passes between two neighbouring
    /// centres, the nearer of them. Units step from centre to centre, so no wall leaks however thin
    /// it is, and yet a wall that is drawn a little too large does not close the door beside it.
    pub fn tiles(&self, bounds: Area) -> Vec<Area> {
        // Without this, rounding could open a seam between two shapes that share an edge.
        let exact = self.mapped(|corner| (corner * 1024.0).round() / 1024.0);
        let flip = |area: Area| Area::new(area.y, area.x, area.height, area.width);
        let columns = exact.mapped(|corner| DVec2::new(corner.y, corner.x)).runs(flip(bounds));
        let mut runs = exact.runs(bounds);
        runs.extend(columns.into_iter().filter(|run| run.width == 1).map(flip));
        if runs.is_empty() && exact.is_within(1.0, exact.centre()) {
            let tile = Tile::containing(exact.centre().as_vec2());
            runs.push(Area::spanning(tile, tile));
        }
        runs.iter().map(|run| run.intersection(bounds)).filter(|run| !run.is_empty()).collect()
    }

    /// What it takes along the line through the centres of each row.
    fn runs(&self, bounds: Area) -> Vec<Area> {
        let heights = self.corners.iter().map(|corner| corner.y);
        let top = heights.clone().fold(f64::INFINITY, f64::min) as i32;
        let bottom = heights.fold(f64::NEG_INFINITY, f64::max) as i32;
        let near = bounds.grown(1);
        let clamp = |x: f64| x.clamp(near.x.into(), (near.x + near.width).into()) as i32;
        let mut runs = Vec::new();
        for row in top.saturating_sub(1).max(bounds.y)..=bottom.min(bounds.last().y) {
            for span in self.crossings(f64::from(row) + 0.5).chunks(1 + usize::from(self.is_closed))
            {
                let (left, right) = (span[0], span[span.len() - 1]);
                let (first, end) = ((left - 0.5).ceil(), (right - 0.5).ceil());
                let nearer = left.midpoint(right).floor();
                let (first, end) = if first < end { (first, end) } else { (nearer, nearer + 1.0) };
                runs.push(Area::new(clamp(first), row, clamp(end) - clamp(first), 1));
            }
        }
        runs
    }

    /// Where its edges cross a horizontal line, from the left. A polygon's come in pairs.
    fn crossings(&self, y: f64) -> Vec<f64> {
        let following =
            self.corners[1..].iter().chain(self.corners.first().filter(|_| self.is_closed));
        let crosses = |&(from, to): &(&DVec2, &DVec2)| {
            let ends_on_it = !self.is_closed && (from.y == y) != (to.y == y);
            (from.y > y) != (to.y > y) || ends_on_it
        };
        let edges = self.corners.iter().zip(following).filter(crosses);
        let mut crossings: Vec<f64> = edges
            .map(|(from, to)| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y))
            .collect();
        crossings.sort_by(f64::total_cmp);
        crossings
    }

    fn mapped(&self, map: impl Fn(DVec2) -> DVec2) -> Self {
        Self { corners: self.corners.iter().copied().map(map).collect(), ..*self }
    }
}
