//! Finds the maps to embed. A package can hold only files inside its crate, so `maps` is a link to
//! the workspace's folder; a checkout without links, as on Windows, falls back to that folder.
#![forbid(unsafe_code)]

use std::path::Path;

fn main() {
    let folder = if Path::new("maps").is_dir() { "maps" } else { "../../maps" };
    println!("cargo::rustc-env=WARBAND_MAPS={folder}");
    println!("cargo::rerun-if-changed=build.rs");
}
