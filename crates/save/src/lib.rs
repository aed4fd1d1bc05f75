//! The file format of saves and recordings: named sections of bytes behind a checked header.
//!
//! Games use this crate through `warband`, and only what that exports is stable.
//!
//! ```
//! use warband_save::{Container, FileKind};
//!
//! let bytes = Container::new(FileKind::Save, 7).with("units", vec![1, 2, 3]).to_bytes()?;
//! assert!(warband_save::is_container(&bytes));
//!
//! let save = Container::from_bytes(&bytes)?.of_kind(FileKind::Save)?;
//! assert_eq!(save.rules_version(), 7);
//! assert_eq!(save.require("units")?, [1, 2, 3]);
//! # Ok::<(), warband_save::SaveError>(())
//! ```
#![forbid(unsafe_code)]

mod atomic;
mod container;
mod error;
mod guard;
mod header;
#[cfg(target_family = "wasm")]
mod no_files;

pub use atomic::{check_writable, write_atomically};
pub use container::Container;
pub use error::SaveError;
pub use guard::{OverwriteGuard, is_same_file};
pub use header::{FORMAT_VERSION, FileKind, MAX_BYTES, is_container, is_container_file};
