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

/// Each package's folder, with what it depends on outside its tests.
fn packages() -> Vec<(String, Vec<Value>)> {
    let arguments = ["metadata", "--format-version", "1", "--no-deps", "--offline"];
    let output = Command::new(env!("CARGO")).args(arguments).output().unwrap();
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let package = |package: &Value| {
        let manifest = Path::new(package["manifest_path"].as_str().unwrap());
        let dependencies = package["dependencies"].as_array().unwrap().iter();
        let dependencies = dependencies.filter(|dependency| dependency["kind"].is_null());
        (folder(manifest.parent().unwrap()), dependencies.cloned().collect())
    };
    metadata["packages"].as_array().unwrap().iter().map(package).collect()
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
fn the_library_pulls_in_nothing_graphical() {
    let order = documented_order();
    let library = &order[..=order.iter().position(|name| name == "game").unwrap()];
    for (name, dependencies) in packages().iter().filter(|(name, _)| library.contains(name)) {
        for dependency in dependencies.iter().map(|dependency| dependency["name"].as_str().unwrap())
        {
            let graphical = ["egui", "eframe", "winit", "tiny-skia", "png", "gif", "image"];
            assert!(
                !graphical.iter().any(|word| dependency.starts_with(word)),
                "{name} uses {dependency}"
            );
        }
    }
}
