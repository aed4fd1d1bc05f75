//! Tiled maps, played and run as they are.

use crate::cli::Folder;

const MAP: &str = "<map width='4' height='1' tilewidth='8' tileheight='8'>
    <layer name='Cliffs' width='4' height='1'><data encoding='csv'>0,0,0,1</data></layer>
    <objectgroup name='Army'><object class='knight' x='4' y='4'/><object class='knigt'/></objectgroup>
</map>";

#[test]
fn play_opens_a_tiled_map_and_says_once_what_it_left_out() {
    let folder = Folder::new();
    folder.write("ridge.tmx", MAP);
    let (_, refusal) = folder.warband("play ridge.tmx", 2);
    assert!(
        refusal.contains("--terrain NAME=TERRAIN") && refusal.contains("`Cliffs`"),
        "{refusal}"
    );
    let (_, notes) = folder.warband("play ridge.tmx --terrain Cliffs=rock", 0);
    assert_eq!(notes.matches("did you mean `knight`?").count(), 1, "{notes}");
    assert!(folder.path("warband-ridge.png").exists());
}

#[test]
fn a_tiled_map_runs_as_the_scenario_that_it_stands_for() {
    let folder = Folder::new();
    folder.write("ridge.tmx", MAP);
    let squad = "{ name = 'knight', team = 1, units = { knight = 1 }, at = [0.5, 0.5] }";
    folder.write("ridge.toml", &format!("map.rows = '...@'\nsquads = [{squad}]"));
    let hash = |command| folder.json(command)["hash"].clone();
    assert_eq!(hash("run ridge.tmx --blocked-layer cliffs"), hash("run ridge.toml"));
    assert_ne!(hash("run ridge.tmx --terrain cliffs=water"), hash("run ridge.toml"));
}

#[test]
fn no_output_replaces_a_tileset() {
    let folder = Folder::new();
    folder.write("set.tsx", "<tileset/>");
    folder.write("a.tmx", &MAP.replace("<layer", "<tileset firstgid='1' source='set.tsx'/><layer"));
    let (_, refusal) = folder.warband("run a.tmx --blocked-layer Cliffs --trace set.tsx", 2);
    assert!(
        refusal.contains("error: set.tsx") && folder.read("set.tsx") == b"<tileset/>",
        "{refusal}"
    );
}

#[test]
fn other_formats_are_named_and_take_no_options_for_tiled() {
    let folder = Folder::new();
    folder.write("world.ldtk", "{}");
    assert!(folder.warband("play world.ldtk", 2).1.contains("is an LDtk file"));
    assert!(folder.warband("run skirmish.toml --terrain a=rock", 2).1.contains("is no Tiled map"));
}
