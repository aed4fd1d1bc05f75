//! Values as they are typed on the command line.

use std::str::FromStr;

use glam::{IVec2, Vec2};
use warband_grid::{Level, MAX_MAP_SIDE, Terrain};
use warband_model::Rules;
use warband_scenario::{FileError, named_terrains, terrain_named};

use crate::shapes::Ink;
use crate::{Error, Result};

type Parsed<T> = std::result::Result<T, String>;

fn numbers<T: FromStr, const N: usize>(text: &str) -> Option<[T; N]> {
    let numbers = text.split([',', 'x', 'X']).map(|number| number.trim().parse().ok());
    numbers.collect::<Option<Vec<T>>>()?.try_into().ok()
}

/// Whole numbers of tiles, with commas between them.
pub(super) fn tiles<const N: usize>(text: &str) -> Parsed<[i32; N]> {
    let sane =
        |numbers: &[i32; N]| numbers.iter().all(|n| (-MAX_MAP_SIDE..=MAX_MAP_SIDE).contains(n));
    numbers(text).filter(sane).ok_or_else(|| {
        format!("expected {N} whole numbers of at most {MAX_MAP_SIDE}, with commas between them")
    })
}

/// `64x48`, or `64` for a square.
pub(super) fn size(text: &str) -> Parsed<IVec2> {
    let size = numbers(text).map(IVec2::from).or_else(|| text.parse().ok().map(IVec2::splat));
    size.filter(|size| size.min_element() >= 1 && size.max_element() <= MAX_MAP_SIDE)
        .ok_or_else(|| format!("expected a size such as 64x48, from 1 to {MAX_MAP_SIDE} a side"))
}

pub(super) fn point(text: &str) -> Parsed<Vec2> {
    let point = numbers(text).map(Vec2::from).filter(|point| point.is_finite());
    point.ok_or_else(|| "expected a point such as 8.5,10".into())
}

/// `archer=12`, or `tower` for one.
pub(super) fn units(text: &str) -> Parsed<(String, u32)> {
    let (kind, count) = text.split_once('=').unwrap_or((text, "1"));
    let count =
        count.trim().parse().map_err(|_| "expected a kind and a count, such as archer=12")?;
    Ok((kind.trim().into(), count))
}

pub(super) fn terrain(name: &str, rules: &Rules) -> Result<Terrain> {
    terrain_named(rules, name).ok_or_else(|| {
        let known = named_terrains(rules).map(|(name, _)| name);
        let error = FileError::new("", format!("unknown terrain `{name}`"));
        Error::without_place(error.suggesting(name, known))
    })
}

/// A terrain, or failing that `ramp` or a level such as `level-1`.
pub(super) fn ink(name: &str, rules: &Rules) -> Result<Ink> {
    let level = match name.strip_prefix("level-") {
        Some(number) => number.parse().ok().and_then(Level::new),
        None => (name == "ramp").then_some(Level::RAMP),
    };
    terrain(name, rules).map(Ink::from).or_else(|error| level.map(Ink::from).ok_or(error))
}
