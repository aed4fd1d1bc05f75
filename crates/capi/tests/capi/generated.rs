//! The header and the C# bindings are what the source gives. `WARBAND_RENEW=1` writes them anew.

use std::fs;
use std::path::Path;

const FOLDER: &str = env!("CARGO_MANIFEST_DIR");

#[track_caller]
fn check(name: &str, text: &str) {
    let path = Path::new(FOLDER).join(name);
    if std::env::var_os("WARBAND_RENEW").is_some() {
        fs::write(&path, text).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap().lines().eq(text.lines()), "{name} is out of date");
}

#[test]
fn the_header_is_current() {
    let config = cbindgen::Config::from_file(Path::new(FOLDER).join("cbindgen.toml")).unwrap();
    let builder =
        cbindgen::Builder::new().with_config(config).with_src(format!("{FOLDER}/src/lib.rs"));
    let mut header = Vec::new();
    builder.generate().unwrap().write(&mut header);
    check("include/warband.h", &String::from_utf8(header).unwrap());
}

#[test]
fn the_csharp_bindings_are_current() {
    let mut sources =
        Vec::from_iter(fs::read_dir(format!("{FOLDER}/src")).unwrap().map(|it| it.unwrap().path()));
    sources.sort();
    let enums = "Activity EffectType Formation OrderType Queueing Relation Stance Stat";
    let file = tempfile::NamedTempFile::new().unwrap();
    (sources.into_iter().fold(csbindgen::Builder::new(), csbindgen::Builder::input_extern_file))
        .always_included_types(enums.split(' ').map(|name| format!("Warband{name}")))
        .csharp_dll_name("warband_capi")
        .csharp_namespace("Warband")
        .csharp_class_name("Native")
        .csharp_class_accessibility("public")
        .csharp_use_function_pointer(false)
        .csharp_type_rename(|name| match name.strip_prefix("Warband") {
            Some(handle @ ("Game" | "Scenario" | "Snapshot" | "Bytes")) => {
                format!("Native{handle}")
            }
            // These two are names of Unity's and of .NET's own.
            Some(clash @ ("Event" | "Info")) => format!("Game{clash}"),
            plain => plain.map_or(name.clone(), Into::into),
        })
        .generate_csharp_file(file.path())
        .unwrap();
    check("csharp/Warband/Native.g.cs", &fs::read_to_string(file.path()).unwrap());
}
