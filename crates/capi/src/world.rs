//! Kinds, terrain, relations and fog.

use std::ffi::c_char;

use warband::{Error, Game, Kind, Relation};

use crate::boundary::{Result, answer, choose, fill, given, guard, invalid, lent, text};
use crate::{WarbandArea, WarbandGame, WarbandStatus, WarbandVec2, types};

/// What all units of one sort have in common, without modifiers.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WarbandKind {
    /// Of its disc.
    pub radius: f32,
    /// Tiles a second; 0 for a structure.
    pub speed: f32,
    /// When whole.
    pub health: f32,
    /// What is taken off each hit.
    pub defense: f32,
    /// How far it sees.
    pub sight: f32,
    /// How many attacks it has.
    pub attacks: u32,
    /// 1 if it flies.
    pub flies: u32,
}

/// How two teams stand to each other.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarbandRelation {
    /// At war, as all are at first.
    Hostile,
    /// They leave each other be.
    Neutral,
    /// Friends.
    Allied,
    /// Friends who see what the other sees.
    AlliedSharingSight,
}

/// What a team knows of a tile.
#[repr(u8)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarbandSight {
    /// It has never seen it.
    Unexplored,
    /// It has, but does not now.
    Explored,
    /// It sees it.
    Visible,
}

fn kind_of(game: &Game, number: u32) -> Result<&Kind> {
    let kind = game.world().rules().kind(types::kind(number)?);
    Ok(kind.ok_or_else(|| Error::NoSuchKind(number.to_string()))?)
}

/// The number of the kind with a name, such as `footman`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_kind_named(
    game: *const WarbandGame,
    name: *const c_char,
    kind: *mut u32,
) -> WarbandStatus {
    answer(kind, || {
        let name = text(name)?;
        let kind = given(game)?.0.world().rules().kind_id(name);
        Ok(kind.ok_or_else(|| Error::NoSuchKind(name.into()))?.number().into())
    })
}

/// A kind's name, with the zero at its end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_read_kind_name(
    game: *const WarbandGame,
    kind: u32,
    name: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> WarbandStatus {
    fill((name.cast(), capacity, count), || {
        Ok(kind_of(&given(game)?.0, kind)?.name.bytes().chain([0]))
    })
}

/// A kind's figures.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_kind(
    game: *const WarbandGame,
    kind: u32,
    figures: *mut WarbandKind,
) -> WarbandStatus {
    answer(figures, || {
        let game = &given(game)?.0;
        let &Kind { radius, speed, hp: health, defense, sight, ref attacks, ref class, .. } =
            kind_of(game, kind)?;
        let flies = game.world().rules().class(class).is_some_and(|class| class.flying).into();
        Ok(WarbandKind {
            radius,
            speed,
            health,
            defense,
            sight,
            attacks: attacks.len() as u32,
            flies,
        })
    })
}

/// The symbol of each tile of the map, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_read_terrain(
    game: *const WarbandGame,
    symbols: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> WarbandStatus {
    fill((symbols, capacity, count), || {
        Ok(given(game)?.0.world().map().rows().flatten().map(|it| it.symbol() as u8))
    })
}

/// Turns an area into the terrain with a symbol. Units under a new wall are moved out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_paint(
    game: *mut WarbandGame,
    area: WarbandArea,
    symbol: u8,
) -> WarbandStatus {
    guard(|| Ok(lent(game)?.0.paint(area.checked()?, types::terrain(symbol)?)?))
}

/// How many levels high the ground is at a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_height_at(
    game: *const WarbandGame,
    point: WarbandVec2,
    height: *mut f32,
) -> WarbandStatus {
    answer(height, || Ok(given(game)?.0.world().map().height_at(point.finite()?)))
}

/// Whether a structure could stand at a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_can_place(
    game: *const WarbandGame,
    kind: u32,
    at: WarbandVec2,
    can: *mut bool,
) -> WarbandStatus {
    answer(can, || {
        let game = &given(game)?.0;
        kind_of(game, kind)?;
        Ok(game.world().can_place(types::kind(kind)?, at.finite()?))
    })
}

/// Whether one who stands at a point has a view of another.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_has_line_of_sight(
    game: *const WarbandGame,
    from: WarbandVec2,
    to: WarbandVec2,
    has: *mut bool,
) -> WarbandStatus {
    answer(has, || Ok(given(game)?.0.world().has_line_of_sight(from.finite()?, to.finite()?)))
}

/// Gives two different teams a WarbandRelation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_set_relation(
    game: *mut WarbandGame,
    one: u32,
    other: u32,
    relation: u32,
) -> WarbandStatus {
    guard(|| {
        let relation = choose!(relation, WarbandRelation {
            Hostile => Relation::Hostile,
            Neutral => Relation::Neutral,
            Allied => Relation::Allied { shared_sight: false },
            AlliedSharingSight => Relation::Allied { shared_sight: true },
        });
        Ok(lent(game)?.0.set_relation(types::team(one)?, types::team(other)?, relation)?)
    })
}

/// How two teams stand.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_relation(
    game: *const WarbandGame,
    one: u32,
    other: u32,
    relation: *mut WarbandRelation,
) -> WarbandStatus {
    answer(relation, || {
        Ok(match given(game)?.0.world().relation(types::team(one)?, types::team(other)?) {
            Relation::Allied { shared_sight: true } => WarbandRelation::AlliedSharingSight,
            Relation::Allied { .. } => WarbandRelation::Allied,
            Relation::Neutral => WarbandRelation::Neutral,
            _ => WarbandRelation::Hostile,
        })
    })
}

/// Starts or stops keeping a team's fog of war. It is hashed, so all peers must keep the same ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_track_fog(
    game: *mut WarbandGame,
    team: u32,
    is_tracked: bool,
) -> WarbandStatus {
    guard(|| Ok(lent(game)?.0.track_fog(types::team(team)?, is_tracked)?))
}

/// What a team whose fog is kept knows of each tile of an area, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_read_fog(
    game: *const WarbandGame,
    team: u32,
    area: WarbandArea,
    tiles: *mut WarbandSight,
    capacity: usize,
    count: *mut usize,
) -> WarbandStatus {
    fill((tiles, capacity, count), || {
        let fog = given(game)?.0.fog(types::team(team)?);
        let fog = fog.ok_or_else(|| invalid(format!("the fog of team {team} is not tracked")))?;
        Ok(area.checked()?.tiles().map(|tile| {
            match (fog.is_visible(tile), fog.is_explored(tile)) {
                (true, _) => WarbandSight::Visible,
                (_, true) => WarbandSight::Explored,
                _ => WarbandSight::Unexplored,
            }
        }))
    })
}
