//! Playing a game: selection, control groups, orders, the camera and all that a HUD shows, as
//! components, resources and small systems on the Bevy plugin. What the player does comes in as
//! events, so none of it needs a window. The feature `egui` adds the module `hud`.
//!
//! This crate serves the demo and the editor's play-test, and may change in any release.
//!
//! ```
//! use warband::Scenario;
//! use warband_client::{Client, Match, Select, Selection, Which};
//!
//! let text = "map.rows = '....'\nsquads = [{ team = 1, units = { archer = 2 }, at = [2, 0.5] }]";
//! let mut client = Client::new(Match::start(Scenario::parse(text, "two.toml", "")?, text, None)?);
//! client.send(Select { which: Which::Army, adds: false });
//! assert_eq!(client.get::<Selection>().units().len(), 2);
//! # Ok::<(), warband::FileError>(())
//! ```
#![forbid(unsafe_code)]
#![allow(clippy::disallowed_methods)]

mod billing;
mod building;
mod camera;
mod client;
mod clock;
mod hero;
#[cfg(feature = "egui")]
pub mod hud;
mod inspection;
mod minds;
mod notices;
mod opening;
mod ordering;
mod outlook;
mod pointer;
mod progress;
mod replay;
mod report;
mod sandbox;
mod selection;

pub use billing::{Billing, Blueprint, Wave, clock_face};
pub use camera::{Look, View};
pub use client::Client;
pub use clock::{Clock, Pace};
pub use hero::Steer;
pub use inspection::Inspection;
pub use minds::{Line, MindReport, MindSheet};
pub use notices::{Notice, Tell};
pub use opening::Match;
pub use ordering::{Directive, Issue, Ping, TakeAim, Verb};
pub use outlook::Outlook;
pub use pointer::{Button, Gesture, Keys, Pointer, Tool};
pub use progress::{Standing, Tally};
pub use replay::{Seek, Timeline};
pub use report::{Card, Overlays, Report, Samples};
pub use sandbox::Sandbox;
pub use selection::{ControlGroups, Group, Select, Selected, Selection, Which};
