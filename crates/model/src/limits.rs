//! The largest values that are accepted. All lie far above real use, and a release may raise them.

pub use warband_grid::MAX_MAP_SIDE;

/// Units alive at once, and squads likewise.
pub const MAX_UNITS: usize = 1_000_000;
/// Teams are numbered from 0 to one less than this.
pub const MAX_TEAMS: u8 = 64;
/// Kinds in one game.
pub const MAX_KINDS: usize = 4096;
/// Attacks on one kind.
pub const MAX_ATTACKS: usize = 8;
/// Orders in one queue.
pub const MAX_QUEUE: usize = 1024;
/// The smallest radius of a unit, in tiles.
pub const MIN_RADIUS: f32 = 0.05;
/// The largest radius of a unit, in tiles.
pub const MAX_RADIUS: f32 = 8.0;
/// The longest side of a structure's footprint, in tiles.
pub const MAX_FOOTPRINT: u8 = 16;
/// Tiles a second.
pub const MAX_SPEED: f32 = 200.0;
/// Sight, range, splash and knock-back, in tiles.
pub const MAX_REACH: f32 = 128.0;
/// Health, damage and defense.
pub const MAX_AMOUNT: f32 = 1e9;
/// Any duration, in seconds.
pub const MAX_SECONDS: f32 = 1e6;
/// Lists, maps and structs inside one another, in a save or in a game's own stored type.
pub const MAX_STORED_DEPTH: usize = 256;
