//! Small values that many functions take.

use warband::{Actor, Area, Error, KindId, SquadId, Team, Terrain, UnitId, Vec2, limits};

use crate::boundary::{Result, invalid};

/// In place of an id: nobody, or nothing.
pub const WARBAND_NONE: u64 = 0xffff_ffff_ffff_ffff;

/// A point or a direction, in tiles.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WarbandVec2 {
    /// To the right.
    pub x: f32,
    /// Downwards.
    pub y: f32,
}

/// A rectangle of whole tiles.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WarbandArea {
    /// Its first column.
    pub x: i32,
    /// Its first row.
    pub y: i32,
    /// How many columns it has.
    pub width: i32,
    /// How many rows.
    pub height: i32,
}

/// A unit or a squad. Their ids are counted apart, and neither is ever used again.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WarbandActor {
    /// Its id.
    pub id: u64,
    /// 1 for a squad, and 0 for a unit.
    pub is_squad: u32,
}

impl From<WarbandVec2> for Vec2 {
    fn from(WarbandVec2 { x, y }: WarbandVec2) -> Self {
        Self { x, y }
    }
}

impl From<Vec2> for WarbandVec2 {
    #[inline]
    fn from(Vec2 { x, y }: Vec2) -> Self {
        Self { x, y }
    }
}

impl From<WarbandActor> for Actor {
    fn from(WarbandActor { id, is_squad }: WarbandActor) -> Self {
        if is_squad == 0 { UnitId::from_number(id).into() } else { SquadId::from_number(id).into() }
    }
}

impl WarbandVec2 {
    /// For a question that the engine would merely answer with no.
    pub(crate) fn finite(self) -> Result<Vec2> {
        Some(Vec2::from(self))
            .filter(|it| it.is_finite())
            .ok_or(Error::OutsideMap(self.into()).into())
    }
}

impl WarbandArea {
    pub(crate) fn checked(self) -> Result<Area> {
        let Self { x, y, width, height } = self;
        let is_sound = [x, y, width, height]
            .iter()
            .all(|it| it.unsigned_abs() <= 2 * limits::MAX_MAP_SIDE as u32);
        let area = (is_sound && width >= 0 && height >= 0).then(|| Area::new(x, y, width, height));
        area.ok_or_else(|| invalid(format!("[{x}, {y}, {width}, {height}] is no area of any map")))
    }
}

pub(crate) fn team(number: u32) -> Result<Team> {
    Ok(Team::try_from(u8::try_from(number).unwrap_or(u8::MAX))?)
}

pub(crate) fn kind(number: u32) -> Result<KindId> {
    let number = u16::try_from(number).map_err(|_| Error::NoSuchKind(number.to_string()))?;
    Ok(KindId::from_number(number))
}

pub(crate) fn terrain(symbol: u8) -> Result<Terrain> {
    Terrain::from_symbol(symbol.into())
        .ok_or_else(|| invalid(format!("byte {symbol} is no terrain's symbol")))
}

pub(crate) fn unit_ids(numbers: &[u64]) -> Vec<UnitId> {
    numbers.iter().copied().map(UnitId::from_number).collect()
}
