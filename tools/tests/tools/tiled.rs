//! Tiled maps in the tools. What a map means is tested in the crate `tiled`.

use warband_scenario::{Scenario, rows_of};
use warband_tools::convert::open_tiled;

use crate::Folder;

pub const MAP: &str = "<map width='4' height='2' tilewidth='30' tileheight='30'>
    <tileset firstgid='1'><tile id='1' class='lake'/></tileset>
    <layer name='Floor' width='4' height='2'><data encoding='csv'>1,1,1,2,1,1,1,2</data></layer>
    <layer name='Walls' width='4' height='2'><data encoding='csv'>0,0,1,0,0,0,1,0</data></layer>
    <objectgroup><object name='guard' class='archer' x='20' y='45'/></objectgroup>
</map>";

#[test]
fn convert_writes_what_was_imported_and_prints_its_notes() {
    let folder = Folder::new();
    let map = folder.write("a.tmx", MAP);
    assert!(folder.run("convert a.tmx a.map", 0).contains("were not used: `lake`"));
    folder.run("convert a.tmx b.toml --terrain lake=water", 0);
    let scenario = Scenario::load(folder.path("b.toml")).unwrap();
    assert_eq!((&*scenario.name, &*rows_of(&scenario.map)), ("a", "..@W\n..@W\n"));
    let imported = warband_tiled::import(&map, &Default::default()).unwrap().scenario;
    assert_eq!((scenario.squads.len(), &scenario.squads), (1, &imported.squads));
}

#[test]
fn a_tiled_map_opens_as_a_new_file_that_replaces_nothing() {
    let folder = Folder::new();
    let map = folder.write("a.tmx", MAP);
    folder.write("a.toml", "# Mine.");
    let (mut document, _) = open_tiled(&map, &Default::default()).unwrap();
    assert!(!document.can_undo() && !document.is_modified() && !document.is_changed_on_disk());
    document.save().unwrap();
    assert_eq!(Scenario::load(folder.path("a-2.toml")).unwrap().squads[0].name, "guard");
    assert_eq!([folder.read("a.tmx"), folder.read("a.toml")], [MAP, "# Mine."]);
}

#[test]
fn the_commands_that_only_read_take_a_tiled_map() {
    let folder = Folder::new();
    folder.write("a.tmx", MAP);
    assert!(folder.run("info a.tmx --terrain lake=water", 0).contains("water 2"));
    assert!(folder.run("check a.tmx", 0).contains("errors: 0, warnings: 1"));
    folder.run("render a.tmx a.png --scale 2", 0);
    assert!(folder.path("a.png").exists());
}

#[test]
fn a_wrong_file_or_option_is_refused_with_its_cause() {
    let folder = Folder::new();
    folder.write("a.tmx", MAP);
    folder.write("a.scen", "version 1\n0 a 9 9 0 0 1 1 1\n");
    folder.run("new a.map --size 4", 0);
    for (command, cause) in [
        ("paint a.tmx rock --at 0,0", "is a Tiled map; `warband-map convert`"),
        ("convert a.tmx b.map --terrain lake", "such as lake=water"),
        ("convert a.tmx b.map --terrain lake=watr", "did you mean `water`?"),
        ("convert a.map b.map --terrain lake=water", "is no Tiled map"),
        ("convert a.scen b.map", "is a list of Moving AI queries"),
        ("lengths a.map a.scen", "is for a map of 9 x 9 tiles, not 4 x 4"),
    ] {
        assert!(folder.run(command, 2).contains(cause), "{command}");
    }
    assert_eq!(folder.read("a.tmx"), MAP);
}
