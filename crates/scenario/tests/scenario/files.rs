//! Files on disk, as people really save them.

use std::fs;
use std::path::{Path, PathBuf};

use warband_grid::{Tile, TileMap};
use warband_scenario::{Loader, MAX_FILE_BYTES, Scenario, Source, moving_ai};

use crate::{EVERYTHING, parse};

const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n.T.\nSW@\n";
const KINDS: &str = "[kinds.peon]\nradius = 0.3\nspeed = 3\nhp = 30\n";

fn map() -> TileMap {
    TileMap::from_rows(".T. SW@").unwrap()
}

fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
        text.replace('\n', " \t\n\n").into(),
        text.trim_end().into(),
    ]
}

fn load(name: &str, bytes: &[u8]) -> Scenario {
    Loader::new().files(|_| Ok(bytes.to_vec())).load(name).unwrap()
}

#[test]
fn encodings_line_ends_and_blanks_change_nothing() {
    let clean = format!("{:?}", parse(EVERYTHING).unwrap());
    let contents = |debug: &str| debug.split("origin").next().unwrap().to_owned();
    for bytes in saved_forms(EVERYTHING) {
        assert_eq!(contents(&format!("{:?}", load("test.toml", &bytes))), contents(&clean));
    }
    for bytes in saved_forms(MAP).into_iter().chain([MAP.replace('\n', "\r").into()]) {
        assert_eq!(load("test.map", &bytes).map, map());
    }
}

#[test]
fn a_map_header_may_have_any_order_and_case() {
    assert_eq!(load("test.txt", b"WIDTH\t3\nHeight  2\nType Octile\nMAP\n.T.\nSW@").map, map());
    assert_eq!(moving_ai::write_map(&map()), MAP);
}

#[test]
fn a_map_that_is_cut_short_says_so() {
    let error = parse(MAP.trim_end_matches("SW@\n")).unwrap_err();
    assert_eq!((error.line(), error.cause()), (Some(2), "`height` is 2, but 1 rows follow"));
}

#[test]
fn paths_may_have_backslashes_and_accents() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("é")).unwrap();
    fs::write(folder.path().join("é/tower.map"), MAP).unwrap();
    fs::write(folder.path().join("é/kinds.toml"), KINDS).unwrap();
    for path in [r#""é/?""#, r#""é\\?""#, r"'é\?'", r#""\u00e9/?""#] {
        let (kinds, file) = (path.replace('?', "kinds.toml"), path.replace('?', "tower.map"));
        let text = format!("include = [{kinds}]\n[map]\nfile = {file}");
        let scenario = Scenario::parse(&text, "test.toml", folder.path()).unwrap();
        assert_eq!(scenario.map, map());
        assert!(scenario.rules.kind_id("peon").is_some());
    }
}

#[test]
fn a_fault_in_a_named_file_is_reported_there_and_a_missing_file_where_it_is_named() {
    let files = |name: &str| (name == "kinds.toml").then(|| KINDS.replace("30", "0"));
    let error = Scenario::parse_embedded("include = 'kinds.toml'", "main", files).unwrap_err();
    assert_eq!((error.file(), error.line()), ("kinds.toml", Some(4)));
    let error = Scenario::parse_embedded("\nmap.file = 'lost.map'", "main", files).unwrap_err();
    assert_eq!((error.file(), error.line()), ("main", Some(2)));
    assert!(error.cause().starts_with("`lost.map` cannot be read"));
}

#[test]
fn an_oversized_file_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(MAX_FILE_BYTES + 1).unwrap();
    assert!(Scenario::load(file.path()).unwrap_err().cause().contains("limit of 64 MiB"));
}

#[test]
fn queries_may_be_separated_by_tabs_or_spaces() {
    let read = |text: &str| {
        moving_ai::read_queries(&Source::decode("test.scen", text.as_bytes()).unwrap(), &map())
    };
    let queries =
        read("version 1.0\n0\tmy maps/a.map\t3\t2\t0\t1\t2\t0\t2.5\n0 a 3 2 0 0 0 0 0\n\n");
    let first = queries.as_ref().unwrap()[0];
    assert_eq!((first.start, first.goal, first.length), (Tile::new(0, 1), Tile::new(2, 0), 2.5));
    assert_eq!(queries.unwrap().len(), 2);
    assert_eq!(read("version 1\n0 a 3 2 0 0 3 0 1").unwrap_err().line(), Some(2));
}

#[test]
fn any_other_encoding_is_refused_at_its_line() {
    let text = "name = 'Café \u{fffd}'\r\n# the keep";
    let utf_16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    for (bytes, line, column) in [
        ([text.as_bytes(), b"\x92s map\n"].concat(), 2, 11),
        (b"name = 'Caf\xe9'".to_vec(), 1, 12),
        (utf_16("name = 'Ford'"), 1, 2),
        ([utf_16(&format!("\u{feff}{text}")), vec![0, 0xd8]].concat(), 2, 11),
    ] {
        let error = Source::decode("test.toml", &bytes).unwrap_err();
        assert_eq!((error.line(), error.column()), (Some(line), Some(column)), "{error}");
        assert!(error.cause().ends_with("save the file as UTF-8"), "{error}");
    }
}

#[test]
fn toml_with_lone_carriage_returns_is_told_what_to_use() {
    for text in ["map.rows = '.'\rticks = 5\r", "# A ford.\rmap.rows = '.'\r"] {
        let error = parse(text).unwrap_err();
        assert!(error.line() == Some(1) && error.cause().contains("LF or CRLF"), "{error}");
    }
}

#[test]
fn a_lone_backslash_in_double_quotes_is_told_how_to_mend_it() {
    for name in ["ford", "tower", "castle", "north", "units", "xyz", "x41", "_old", "2"] {
        for key in ["map.file", "include", "minds.grunt.file"] {
            let rows = if key == "map.file" { "" } else { "map.rows = '.'" };
            let error = parse(&format!("{rows}\n{key} = \"maps\\{name}.map\"")).unwrap_err();
            assert_eq!(error.line(), Some(2), "{error}");
            assert!(error.cause().ends_with("with `/`, or in single quotes"), "{error}");
        }
    }
}

#[test]
fn a_backslash_elsewhere_means_what_toml_says() {
    let text = "map.rows = '.'\ndescription = '''\nfile = C:\\art'''";
    assert_eq!(parse(text).unwrap().description, r"file = C:\art");
}

#[test]
fn a_scenario_knows_every_file_that_was_read_for_it() {
    let main = "include = 'k.toml'\nmap.file = 'm.map'\nminds.peon.file = 't.tree'";
    let files =
        [("a/s.toml", main), ("a/k.toml", KINDS), ("a/m.map", MAP), ("a/t.tree", "(WAIT 1)")];
    let read = |path: &Path| Ok(files.iter().find(|it| path == Path::new(it.0)).unwrap().1.into());
    let scenario = Loader::new().files(read).load("a/s.toml").unwrap();
    assert_eq!(scenario.files(), files.map(|(name, _)| PathBuf::from(name)));
}

#[test]
fn queries_for_a_map_of_another_size_are_refused() {
    for size in ["2 3", "3 3", "4 2", "wide 2"] {
        let text = format!("version 1\n0 a 3 2 0 0 1 1 1\n0 a {size} 0 0 1 1 1\n");
        let source = Source::decode("test.scen", text.as_bytes()).unwrap();
        let error = moving_ai::read_queries(&source, &map()).unwrap_err();
        let cause = format!("is for a map of {} tiles, not 3 x 2", size.replace(' ', " x "));
        assert!(error.line() == Some(3) && error.cause().ends_with(&cause), "{error}");
    }
}

#[test]
fn a_file_of_another_format_is_named_as_such() {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes, cause) in [
        ("a.TMX", &b"<map/>"[..], "is a Tiled map; `warband-map convert`"),
        ("a.ldtk", b"{}", "is an LDtk file"),
        ("a.w3x", b"HM3W\0\xff", "is a Warcraft map; Warband does not read"),
        ("a.csv", b"1,2\n", "is a spreadsheet"),
        ("a.map", b"<?xml?>", "is XML"),
        ("level", b" {}", "is JSON"),
    ] {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        let error = Scenario::load(folder.path().join(name)).unwrap_err();
        assert!(error.cause().starts_with(cause), "{error}");
    }
    let error = Scenario::load(folder.path().join("lost.tmx")).unwrap_err();
    assert!(error.cause().starts_with("cannot be read"), "{error}");
}
