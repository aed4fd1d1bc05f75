//! How many units see each tile, in pages that exist only where any has looked.

use warband_grid::{Area, Tile};

use crate::viewshed::Viewshed;

const WIDTH: usize = u64::BITS as usize;
const HEIGHT: usize = 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct Watchers {
    bounds: Area,
    pages: Vec<Option<Box<[[u32; WIDTH]; HEIGHT]>>>,
}

impl Watchers {
    pub fn new(bounds: Area) -> Self {
        let pages =
            (bounds.width as usize).div_ceil(WIDTH) * (bounds.height as usize).div_ceil(HEIGHT);
        Self { bounds, pages: vec![None; pages] }
    }

    #[inline]
    pub fn any_at(&self, tile: Tile) -> bool {
        let page = self.bounds.contains(tile).then(|| self.pages[self.page_of(tile)].as_ref());
        page.flatten().is_some_and(|it| it[tile.y as usize % HEIGHT][tile.x as usize % WIDTH] > 0)
    }

    /// Takes one view back and adds another, touching only the tiles in which they differ. `reveal` is
    /// given the tiles that are gained, as the first of 64 and a bit for each.
    pub fn replace(&mut self, views: [Option<&Viewshed>; 2], reveal: &mut impl FnMut(Tile, u64)) {
        let area = match views.map(|view| view.map(|it| it.eye.square())) {
            [Some(one), Some(other)] if one.intersection(other).is_empty() => {
                self.replace([views[0], None], reveal);
                return self.replace([None, views[1]], reveal);
            }
            [Some(one), Some(other)] => {
                let [firsts, lasts] =
                    [Area::first, Area::last].map(|end| Area::spanning(end(one), end(other)));
                Area::spanning(firsts.first(), lasts.last())
            }
            [one, other] => one.or(other).unwrap_or_default(),
        };
        let area = area.intersection(self.bounds);
        for x in (area.x & -(WIDTH as i32)..area.x + area.width).step_by(WIDTH) {
            for first in (area.y..area.y + area.height).map(|y| Tile::new(x, y)) {
                let word = |view: Option<&Viewshed>| view.map_or(0, |it| it.word_from(first));
                let (old, new) = (word(views[0]), word(views[1]));
                if old != new {
                    self.count(first, old ^ new, new);
                    reveal(first, new & !old);
                }
            }
        }
    }

    #[inline(always)]
    fn count(&mut self, first: Tile, mut changed: u64, seen: u64) {
        let page = self.page_of(first);
        let page = self.pages[page].get_or_insert_with(|| Box::new([[0; WIDTH]; HEIGHT]));
        let row = &mut page[first.y as usize % HEIGHT];
        while changed != 0 {
            let x = changed.trailing_zeros() as usize % WIDTH;
            row[x] = row[x].wrapping_add(2 * (seen >> x & 1) as u32).wrapping_sub(1);
            changed &= changed - 1;
        }
    }

    #[inline]
    fn page_of(&self, tile: Tile) -> usize {
        tile.y as usize / HEIGHT * (self.bounds.width as usize).div_ceil(WIDTH)
            + tile.x as usize / WIDTH
    }
}
