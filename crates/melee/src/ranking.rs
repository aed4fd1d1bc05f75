//! Sorting only as far as the result is read, which is seldom more than a few items.

use std::hint::select_unpredictable;

/// The items in the order of their ranks.
#[inline]
pub(crate) fn least_first<T: Copy>(
    mut rest: &mut [T],
    rank: impl Fn(&T) -> f32,
) -> impl Iterator<Item = T> {
    std::iter::from_fn(move || {
        bring_least_forward(rest, &rank)?;
        rest.split_off_first_mut().copied()
    })
}

/// Swaps the item of the lowest rank into the first place, and returns it.
#[inline]
fn bring_least_forward<T>(items: &mut [T], rank: impl Fn(&T) -> f32) -> Option<&mut T> {
    let (mut best, mut least) = (0, rank(items.first()?));
    for (index, item) in items.iter().enumerate() {
        (best, least) =
            select_unpredictable(rank(item) < least, (index, rank(item)), (best, least));
    }
    items.swap(0, best);
    items.first_mut()
}
