//! The values that keys take. Each type both reads its value and describes it to the schema.

use std::borrow::Cow;

use glam::Vec2;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use warband_grid::{TerrainCosts, Tile};
use warband_model::limits::{
    MAX_FOOTPRINT, MAX_MAP_SIDE, MAX_REACH, MAX_SECONDS, MAX_TEAMS, MAX_UNITS,
};

use crate::FileError;
use crate::node::{Node, Result};

/// Declares numbers that are read as `$read`, and held to a range that the schema states too.
macro_rules! bounded {
    ($json:literal, $words:literal, $read:ty; $($name:ident($type:ty) = $least:expr, $most:expr;)*) => {$(
        #[derive(Clone, Copy, Default)]
        pub(crate) struct $name(pub $type);

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(reader: D) -> std::result::Result<Self, D::Error> {
                let (least, most) = ($least as $read, $most as $read);
                match <$read>::deserialize(reader) {
                    Ok(number) if (least..=most).contains(&number) => Ok(Self(number as $type)),
                    _ => Err(D::Error::custom(format!("{}from {least} to {most}", $words))),
                }
            }
        }

        impl JsonSchema for $name {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({ "type": $json, "minimum": $least, "maximum": $most })
            }
        }
    )*};
}

bounded! {
    "integer", "a whole number ", i128;
    Count(u32) = 0, u32::MAX;
    Positive(u32) = 1, u32::MAX;
    Seed(u64) = 0, u64::MAX;
    Priority(i32) = i32::MIN, i32::MAX;
    TeamNumber(u8) = 0, MAX_TEAMS - 1;
    Heads(u32) = 0, MAX_UNITS;
    Batch(u32) = 1, MAX_UNITS;
    Targets(u8) = 1, u8::MAX;
    FootprintSide(u8) = 1, MAX_FOOTPRINT;
    Coordinate(i32) = 0, 1_000_000;
    Length(i32) = 1, 1_000_000;
}

bounded! {
    "number", "", f32;
    Seconds(f32) = 0, MAX_SECONDS;
    Reach(f32) = 0, MAX_REACH;
    Distance(f32) = 0, MAX_MAP_SIDE;
    RankWidth(f32) = 0.1, MAX_MAP_SIDE;
    Share(f32) = 0, 1;
    Cost(f32) = TerrainCosts::MIN, TerrainCosts::MAX;
}

impl TeamNumber {
    pub fn team(self) -> warband_model::Team {
        warband_model::Team::new(self.0)
    }
}

impl Count {
    pub fn tick(self) -> warband_model::Tick {
        warband_model::Tick::from_number(self.0)
    }
}

// A key that takes text, or else a value of another type. The deserializer tells which it is, so
// that a fault in either is reported as exactly as anywhere else.
#[derive(Deserialize, JsonSchema)]
#[schemars(untagged, inline)]
pub(crate) enum TextOr<T, O> {
    Text(T),
    Other(O),
}

/// A list of words, which needs no brackets if there is only one.
pub(crate) type OneOrMore<T> = TextOr<T, Vec<T>>;

impl<T> OneOrMore<T> {
    pub fn all(&self) -> &[T] {
        match self {
            Self::Text(one) => std::slice::from_ref(one),
            Self::Other(more) => more,
        }
    }
}

/// `[x, y]` in tiles; y grows downwards.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(expecting = "[x, y]")]
pub(crate) struct Point(f32, f32);

impl Point {
    pub fn vector(self) -> Vec2 {
        Vec2::new(self.0, self.1)
    }

    pub fn on(self, map: warband_grid::Area, node: Node) -> Result<Vec2> {
        let point = self.vector();
        if point.min_element() < 0.0 || !map.contains(Tile::containing(point)) {
            return Err(outside(format!("the point ({}, {}) is", point.x, point.y), map, node));
        }
        Ok(point)
    }
}

/// `[x, y, width, height]` in whole tiles.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(expecting = "[x, y, width, height]")]
pub(crate) struct Area(Coordinate, Coordinate, Length, Length);

impl Area {
    pub fn on(self, map: warband_grid::Area, node: Node) -> Result<warband_grid::Area> {
        let Self(Coordinate(x), Coordinate(y), Length(width), Length(height)) = self;
        let area = warband_grid::Area::new(x, y, width, height);
        if area.intersection(map) != area {
            let Tile { x, y } = area.last();
            return Err(outside(format!("the area reaches tile ({x}, {y}),"), map, node));
        }
        Ok(area)
    }
}

fn outside(what: String, map: warband_grid::Area, node: Node) -> FileError {
    node.error(format!("{what} outside the map of {} x {} tiles", map.width, map.height))
}

/// Overwrites a default with what the file says, if it says anything.
pub(crate) fn set<T>(field: &mut T, written: Option<impl Into<T>>) {
    if let Some(value) = written {
        *field = value.into();
    }
}
