//! Reading units and shots, in bulk.

use warband::{Activity, Error, UnitId, UnitView};

use crate::boundary::{Result, answer, fill, given, invalid};
use crate::{WarbandArea, WarbandGame, WarbandStatus, WarbandVec2, types};

/// What a unit is visibly doing.
#[repr(u8)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarbandActivity {
    /// It stands with nothing to do.
    Idle,
    /// It moved in the last tick.
    Moving,
    /// It stands until there is room.
    Waiting,
    /// It stands to strike or shoot.
    Engaged,
    /// It stands on a hold order.
    Holding,
    /// It is in a transport or a garrison.
    OffMap,
}

/// A living unit.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WarbandUnit {
    /// Its id.
    pub id: u64,
    /// Its squad's id.
    pub squad: u64,
    /// Its centre.
    pub position: WarbandVec2,
    /// The same before the last tick, for drawing between ticks.
    pub previous: WarbandVec2,
    /// The way it points, of length 1.
    pub facing: WarbandVec2,
    /// What it has left.
    pub health: f32,
    /// What it has when whole.
    pub max_health: f32,
    /// A small number that no other living unit has, for arrays of your own.
    pub index: u32,
    /// Its kind.
    pub kind: u16,
    /// Its team.
    pub team: u8,
    /// What it is doing.
    pub activity: WarbandActivity,
}

/// A shot in flight.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WarbandProjectile {
    /// Its id.
    pub id: u64,
    /// The shooter, which may have died since.
    pub from: u64,
    /// The point under it.
    pub position: WarbandVec2,
    /// The same before the last tick.
    pub previous: WarbandVec2,
    /// Tiles above the ground.
    pub height: f32,
    /// The same before the last tick.
    pub previous_height: f32,
    /// The shooter's kind.
    pub kind: u16,
    /// Which of that kind's attacks.
    pub attack: u8,
    /// The shooter's team.
    pub team: u8,
}

#[inline]
fn plain(unit: UnitView<'_>) -> WarbandUnit {
    WarbandUnit {
        id: unit.id().number(),
        squad: unit.squad().id().number(),
        position: unit.position().into(),
        previous: unit.previous_position().into(),
        facing: unit.facing().into(),
        health: unit.health(),
        max_health: unit.max_health(),
        index: unit.id().index() as u32,
        kind: unit.kind_id().number(),
        team: unit.team().number(),
        activity: match unit.activity() {
            Activity::Moving => WarbandActivity::Moving,
            Activity::Waiting => WarbandActivity::Waiting,
            Activity::Engaged => WarbandActivity::Engaged,
            Activity::Holding => WarbandActivity::Holding,
            Activity::OffMap => WarbandActivity::OffMap,
            _ => WarbandActivity::Idle,
        },
    }
}

unsafe fn living<'a>(game: *const WarbandGame, id: u64) -> Result<UnitView<'a>> {
    let id = UnitId::from_number(id);
    Ok(given(game)?.0.world().unit(id).ok_or(Error::NoSuchUnit(id))?)
}

/// One unit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_unit(
    game: *const WarbandGame,
    id: u64,
    unit: *mut WarbandUnit,
) -> WarbandStatus {
    answer(unit, || living(game, id).map(plain))
}

/// Its tag, which is 0 unless one was set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_tag(
    game: *const WarbandGame,
    unit: u64,
    tag: *mut u64,
) -> WarbandStatus {
    answer(tag, || living(game, unit).map(UnitView::tag))
}

/// Whether terrain and structures leave it a way to a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_can_reach(
    game: *const WarbandGame,
    unit: u64,
    point: WarbandVec2,
    can: *mut bool,
) -> WarbandStatus {
    answer(can, || Ok(living(game, unit)?.can_reach(point.finite()?)))
}

/// Every living unit, in the same order on every run.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_read_units(
    game: *const WarbandGame,
    units: *mut WarbandUnit,
    capacity: usize,
    count: *mut usize,
) -> WarbandStatus {
    fill((units, capacity, count), || Ok(given(game)?.0.world().units().map(plain)))
}

/// Only those that are new or may have changed, in the last step or through the calls around it. After
/// a start, a load or a restore, read all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_read_changed_units(
    game: *const WarbandGame,
    units: *mut WarbandUnit,
    capacity: usize,
    count: *mut usize,
) -> WarbandStatus {
    fill((units, capacity, count), || Ok(given(game)?.0.world().changed_units().map(plain)))
}

/// Those that a team sees, its own too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_read_seen_units(
    game: *const WarbandGame,
    team: u32,
    units: *mut WarbandUnit,
    capacity: usize,
    count: *mut usize,
) -> WarbandStatus {
    fill((units, capacity, count), || {
        Ok(given(game)?.0.world().seen_by(types::team(team)?).units().map(plain))
    })
}

/// Those whose centre is in an area.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_read_units_in(
    game: *const WarbandGame,
    area: WarbandArea,
    units: *mut WarbandUnit,
    capacity: usize,
    count: *mut usize,
) -> WarbandStatus {
    fill((units, capacity, count), || {
        Ok(given(game)?.0.world().units_in(area.checked()?).map(plain))
    })
}

/// Those whose centre is within `reach` tiles of a point of the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_read_units_near(
    game: *const WarbandGame,
    point: WarbandVec2,
    reach: f32,
    units: *mut WarbandUnit,
    capacity: usize,
    count: *mut usize,
) -> WarbandStatus {
    fill((units, capacity, count), || {
        let reach = Some(reach)
            .filter(|&it| it >= 0.0)
            .ok_or_else(|| invalid("reach must be 0 or more"))?;
        Ok(given(game)?.0.world().units_near(point.finite()?, reach).map(plain))
    })
}

/// The shots in flight, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_read_projectiles(
    game: *const WarbandGame,
    projectiles: *mut WarbandProjectile,
    capacity: usize,
    count: *mut usize,
) -> WarbandStatus {
    fill((projectiles, capacity, count), || {
        Ok(given(game)?.0.projectiles().map(|shot| WarbandProjectile {
            id: shot.id.number(),
            from: shot.from.number(),
            position: shot.position.into(),
            previous: shot.previous_position.into(),
            height: shot.height,
            previous_height: shot.previous_height,
            kind: shot.kind.number(),
            attack: shot.attack,
            team: shot.team.number(),
        }))
    })
}
