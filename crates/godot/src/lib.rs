//! Warband as a Godot 4 extension: the node `Warband`. It holds no rule, and only converts.
//!
//! Points are in tiles, and ids are `int`s. A call that is refused returns `false` or -1, changes
//! nothing, and emits `refused` with the reason.

mod drawing;
mod inputs;
mod levels;
mod node;
mod queries;
mod signals;

use godot::prelude::*;

/// Whatever is refused comes to its message.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

struct Extension;

// SAFETY: the library keeps no state of its own, and runs only when Godot calls it.
#[gdextension]
unsafe impl ExtensionLibrary for Extension {}
