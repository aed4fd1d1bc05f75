//! The workspace is as docs/architecture.md describes it.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// The folders of the packages, in the order of the page's tables.
fn documented_order() -> Vec<String> {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/architecture.md");
    let page = std::fs::read_to_string(page).unwrap();
    let section = page.split("\n## ").find(|section| section.starts_with("Crates")).unwrap();
    section
        .lines()
        .filter_map(|row| Some(row.strip_prefix("| `")?.split_once('`')?.0.into()))
        .collect()
}

fn folder(path: &Path) -> String {
    path.file_name().unwrap().to_string_lossy().into()
}

fn cargo(arguments: &str) -> String {
    let mut command = Command::new(env!("CARGO"));
    let output = command.args(arguments.split(' ')).arg("--offline").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// What cargo knows of each package of the workspace.
fn metadata() -> Vec<Value> {
    let metadata = cargo("metadata --format-version 1 --no-deps");
    serde_json::from_str::<Value>(&metadata).unwrap()["packages"].as_array().unwrap().clone()
}

fn manifest(package: &Value) -> &Path {
    Path::new(package["manifest_path"].as_str().unwrap())
}

/// Each package's folder, with what it depends on outside its tests.
fn packages() -> Vec<(String, Vec<Value>)> {
    let package = |package: &Value| {
        let dependencies = package["dependencies"].as_array().unwrap().iter();
        let dependencies = dependencies.filter(|dependency| dependency["kind"].is_null());
        (folder(manifest(package).parent().unwrap()), dependencies.cloned().collect())
    };
    metadata().iter().map(package).collect()
}

#[test]
fn a_crate_depends_only_on_those_listed_before_it() {
    let order = documented_order();
    let place = |name: &str| {
        let place = order.iter().position(|listed| listed == name);
        place.unwrap_or_else(|| panic!("docs/architecture.md does not list {name}"))
    };
    let packages = packages();
    assert_eq!(packages.len(), order.len());
    for (name, dependencies) in packages {
        for path in dependencies.iter().filter_map(|dependency| dependency["path"].as_str()) {
            let used = folder(Path::new(path));
            assert!(place(&used) < place(&name), "{name} depends on {used}");
        }
    }
}

#[test]
fn the_library_pulls_in_nothing_graphical_and_no_engine() {
    let tree = cargo("tree --package warband --edges normal,build --prefix none");
    assert!(tree.contains("\nglam "), "{tree}");
    let unwanted = "bevy egui emath epaint eframe winit wgpu glow glutin x11 wayland png gif image";
    for line in tree.lines() {
        assert!(!unwanted.split(' ').any(|name| line.starts_with(name)), "it uses {line}");
    }
}

#[test]
fn every_package_has_its_metadata_and_licences() {
    for package in metadata().iter().filter(|package| package["publish"].is_null()) {
        let name = &package["name"];
        for key in ["description", "license", "readme", "rust_version"] {
            assert!(package[key].is_string(), "{name} has no {key}");
        }
        for key in ["keywords", "categories"] {
            assert!(package[key][0].is_string(), "{name} has no {key}");
        }
        for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
            assert!(manifest(package).with_file_name(licence).is_file(), "{name} lacks {licence}");
        }
    }
}
