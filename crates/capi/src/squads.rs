//! Making units and squads, and regrouping them.

use std::ffi::c_char;

use warband::{Actor, Error, Formation, Game, SquadId, SquadPlan, Stance, UnitId};

use crate::boundary::{
    Failure, Result, answer, answer_id, array, choose, fill, given, guard, lent, text,
};
use crate::types::{self, unit_ids};
use crate::{WarbandActor, WarbandGame, WarbandStatus, WarbandVec2};

/// The shape of a squad.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarbandFormation {
    /// As square as it can be.
    Box,
    /// Ranks of up to 16.
    Line,
    /// Two abreast.
    Column,
    /// A triangle, point first.
    Wedge,
    /// Each goes at its own speed.
    None,
}

/// When a unit fights without an order.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarbandStance {
    /// It chases any enemy in sight.
    Aggressive,
    /// Never.
    Passive,
    /// When it is struck.
    ReturnFire,
    /// It strikes what is in reach, and never chases.
    StandGround,
}

/// Some units of one kind, for a new squad.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WarbandTroop {
    /// Their kind.
    pub kind: u32,
    /// How many.
    pub count: u32,
}

fn shape(number: u32) -> Result<Formation> {
    Ok(choose!(number, WarbandFormation {
        Box => Formation::Box,
        Line => Formation::Line,
        Column => Formation::Column,
        Wedge => Formation::Wedge,
        None => Formation::None,
    }))
}

fn name_of(game: &Game, kind: u32) -> Result<String> {
    let found = game.world().rules().kind(types::kind(kind)?);
    Ok(found.ok_or_else(|| Error::NoSuchKind(kind.to_string()))?.name.clone())
}

/// Makes one unit in a squad of its own: a structure at the point, any other on the nearest free ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_spawn_unit(
    game: *mut WarbandGame,
    kind: u32,
    team: u32,
    at: WarbandVec2,
    id: *mut u64,
) -> WarbandStatus {
    answer_id(id, || {
        let game = &mut lent(game)?.0;
        Ok(game.spawn_unit(&name_of(game, kind)?, types::team(team)?, at.into())?.number())
    })
}

/// Makes a squad in a WarbandFormation, on the free ground nearest to a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_spawn_squad(
    game: *mut WarbandGame,
    troops: *const WarbandTroop,
    length: usize,
    team: u32,
    at: WarbandVec2,
    formation: u32,
    id: *mut u64,
) -> WarbandStatus {
    answer_id(id, || {
        let (game, mut plan) = (&mut lent(game)?.0, SquadPlan::new(types::team(team)?, at.into()));
        plan.formation = shape(formation)?;
        for troop in array(troops, length)? {
            plan = plan.with(name_of(game, troop.kind)?, troop.count);
        }
        Ok(game.spawn_squad(&plan)?.number())
    })
}

/// The first squad with a name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_squad_named(
    game: *const WarbandGame,
    name: *const c_char,
    squad: *mut u64,
) -> WarbandStatus {
    answer(squad, || {
        let name = text(name)?;
        let missing = || Failure(WarbandStatus::NotFound, format!("no squad is named `{name}`"));
        Ok(given(game)?.0.world().squad_named(name).ok_or_else(missing)?.id().number())
    })
}

/// The ids of a squad's units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_read_members(
    game: *const WarbandGame,
    squad: u64,
    units: *mut u64,
    capacity: usize,
    count: *mut usize,
) -> WarbandStatus {
    fill((units, capacity, count), || {
        let id = SquadId::from_number(squad);
        let squad = given(game)?.0.world().squad(id).ok_or(Error::NoSuchSquad(id))?;
        Ok(squad.members().map(|unit| unit.id().number()))
    })
}

/// Takes units of one team out of their squads, and makes a new one of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_form_squad(
    game: *mut WarbandGame,
    units: *const u64,
    length: usize,
    id: *mut u64,
) -> WarbandStatus {
    answer_id(id, || Ok(lent(game)?.0.form_squad("", &unit_ids(array(units, length)?))?.number()))
}

/// Moves units into a squad of their team.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_join_squad(
    game: *mut WarbandGame,
    squad: u64,
    units: *const u64,
    length: usize,
) -> WarbandStatus {
    guard(|| {
        Ok(lent(game)?
            .0
            .join_squad(SquadId::from_number(squad), &unit_ids(array(units, length)?))?)
    })
}

/// Gives a squad a WarbandFormation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_set_formation(
    game: *mut WarbandGame,
    squad: u64,
    formation: u32,
) -> WarbandStatus {
    guard(|| Ok(lent(game)?.0.set_formation(SquadId::from_number(squad), shape(formation)?)?))
}

/// Gives a unit or a squad a WarbandStance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_set_stance(
    game: *mut WarbandGame,
    actor: WarbandActor,
    stance: u32,
) -> WarbandStatus {
    guard(|| {
        let stance = choose!(stance, WarbandStance {
            Aggressive => Stance::Aggressive,
            Passive => Stance::Passive,
            ReturnFire => Stance::ReturnFire,
            StandGround => Stance::StandGround,
        });
        Ok(match actor.into() {
            Actor::Unit(unit) => lent(game)?.0.set_unit_stance(unit, stance),
            Actor::Squad(squad) => lent(game)?.0.set_stance(squad, stance),
        }?)
    })
}

/// Marks a unit with a number of your own, which is saved, and comes with its death or removal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_set_tag(
    game: *mut WarbandGame,
    unit: u64,
    tag: u64,
) -> WarbandStatus {
    guard(|| Ok(lent(game)?.0.set_tag(UnitId::from_number(unit), tag)?))
}
