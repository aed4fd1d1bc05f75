//! `warband-map` as a script uses it.

use std::process::Command;

use serde_json::{Value, json};
use warband_scenario::{Scenario, rows_of};

use crate::Folder;

impl Folder {
    /// Runs a command that must end with this status, and returns all that it printed.
    pub fn run(&self, arguments: &str, status: i32) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_warband-map"));
        let output = command.args(arguments.split(' ')).current_dir(&self.0).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments}: {printed}");
        printed
    }
}

#[test]
fn a_script_makes_a_map_and_check_finds_its_fault() {
    let folder = Folder::new();
    folder.run("new a.toml --size 6x3", 0);
    folder.run("paint a.toml water --line 2,0,2,2 --symmetry left-right", 0);
    folder.run("paint a.toml swamp --fill 5,0 --at 0,0", 0);
    folder.run("place a.toml footman=2 --at 1,1.5 --order move --to 5,1", 0);
    folder.run("resize a.toml 7x3 --shift 1,0 --terrain trees", 0);
    let scenario = Scenario::load(folder.path("a.toml")).unwrap();
    assert_eq!(rows_of(&scenario.map), "TS.WWSS\nT..WWSS\nT..WWSS\n");

    let report: Value = serde_json::from_str(&folder.run("check a.toml --json", 1)).unwrap();
    let problem = &report["problems"][0];
    assert_eq!((&problem["type"], &problem["at"]), (&json!("unreachable_goal"), &json!([6., 1.])));
    let line = problem["line"].as_u64().unwrap() as usize;
    assert_eq!(folder.read("a.toml").lines().nth(line - 1), Some("[[orders]]"));

    folder.run("paint a.toml ground --rectangle 3,1,2,1", 0);
    folder
        .run("place a.toml grunt --team 2 --at 6,1 --spawn 20 --order attack --target footman", 0);
    assert_eq!(folder.run("check a.toml", 0), "errors: 0, warnings: 0\n");
    let info: Value = serde_json::from_str(&folder.run("info a.toml --json", 0)).unwrap();
    assert_eq!([&info["blocked"], &info["regions"], &info["spawners"]], [7, 1, 1]);
}

#[test]
fn no_other_file_is_overwritten_without_force() {
    let folder = Folder::new();
    folder.run("new b.map --size 2", 0);
    folder.write("a.toml", "map.file = 'b.map'");
    folder.run("new c.toml --size 2", 0);
    let before = folder.read("b.map");
    for command in [
        "new b.map",
        "generate maze b.map",
        "convert c.toml b.map",
        "paint a.toml rock --at 0,0",
        "resize c.toml 3 -o b.map",
    ] {
        assert!(folder.run(command, 2).contains("--force"));
        assert_eq!(folder.read("b.map"), before);
        folder.run(&format!("{command} --force"), 0);
        folder.write("b.map", &before);
    }
}

#[test]
fn every_terrain_survives_every_format() {
    let folder = Folder::new();
    let text = "type octile\nheight 2\nwidth 4\nmap\n.GSW\nT@O#\n";
    folder.write("a.map", text);
    for step in ["a.map b.png", "b.png c.toml", "c.toml d.map"] {
        folder.run(&format!("convert {step}"), 0);
    }
    assert_eq!(folder.read("d.map"), text);
}

#[test]
fn a_picture_has_the_terrain_and_the_units_in_their_places() {
    let folder = Folder::new();
    folder.run("new a.toml --size 12x6", 0);
    folder.run("paint a.toml water --rectangle 8,0,4,6", 0);
    let halves = |name: &str| {
        folder.run(&format!("render a.toml {name} --scale 10"), 0);
        let file = std::io::Cursor::new(std::fs::read(folder.path(name)).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut pixels).unwrap();
        assert_eq!((frame.width, frame.height), (120, 60));
        [20, 100]
            .map(|x| pixels[30 * frame.line_size + x * frame.color_type.samples()..][..3].to_vec())
    };
    let [land, lake] = halves("empty.png");
    assert!(land[1] > land[2] && lake[2] > lake[0], "{land:?} {lake:?}");
    folder.run("place a.toml town_hall --at 2,3", 0);
    let [hall, same_lake] = halves("built.png");
    assert!(hall != land && same_lake == lake);
}

#[test]
fn lengths_cut_no_corner_and_ignore_the_cost_of_swamp() {
    let folder = Folder::new();
    folder.write("a.map", "type octile\nheight 2\nwidth 5\nmap\n.@.@.\nSS.@.\n");
    folder.write("a.scen", "version 1\n0 a 5 2 0 0 2 0 4\n0 a 5 2 0 0 4 0 0\n0 a 5 2 1 0 0 0 0\n");
    for method in ["astar", "field"] {
        let printed = folder.run(&format!("lengths a.map a.scen --method {method}"), 0);
        assert_eq!(printed, "4.00000000\ninf\ninf\n");
    }
}

#[test]
fn walked_lengths_go_at_any_angle_round_what_is_in_the_way() {
    let folder = Folder::new();
    let row = |y| format!("{0}{1}{0}.\n", ".".repeat(29), if y < 30 { "@@" } else { ".." });
    let rows: String = (0..40).map(row).collect();
    folder.write("a.map", &format!("type octile\nheight 40\nwidth 61\nmap\n{rows}"));
    folder.write("a.scen", "version 1\n0 a 61 40 4 4 55 4 0\n");
    // A string pulled taut round the wall's two corners.
    let taut = 2.0 * (24.5_f64 * 24.5 + 25.5 * 25.5).sqrt() + 2.0;
    for (method, slack) in [("lone", 1.03), ("squad", 1.1)] {
        let printed = folder.run(&format!("lengths a.map a.scen --method {method}"), 0);
        let length: f64 = printed.trim().parse().unwrap();
        assert!((taut..slack * taut).contains(&length), "{method}: {length}");
    }
}

#[test]
fn bad_input_gets_status_2_and_a_cause() {
    let folder = Folder::new();
    folder.run("new a.map --size 8", 0);
    for (command, cause) in [
        ("check lost.toml", "lost.toml: cannot be read"),
        ("paint a.map watr --at 0,0", "did you mean `water`?"),
        ("paint a.map water --at 8,0", "outside the map of 8 x 8"),
        ("place a.map grunt --at 1,1", "a .map holds only terrain"),
        ("new b.map --size 5000", "from 1 to 4096"),
        ("generate skirmish b.map --teams 3", "for 2 or 4 teams"),
        ("convert a.map b.jpg", "must end in .toml, .map or .png"),
        ("new lost/b.map", "cannot be written"),
    ] {
        assert!(folder.run(command, 2).contains(cause), "{command}");
    }
}

#[test]
fn every_command_has_help_with_an_example_that_works() {
    let folder = Folder::new();
    folder.write("maze.map", "type octile\nheight 1\nwidth 2\nmap\n..\n");
    folder.write("maze.map.scen", "version 1\n0\tmaze.map\t2\t1\t0\t0\t1\t0\t1\n");
    let help = folder.run("--help", 0);
    let (_, listed) = help.split_once("Commands:\n").unwrap();
    let commands = listed.lines().map_while(|line| line.split_whitespace().next());
    let commands: Vec<_> = commands.filter(|&command| command != "help").collect();
    assert!(commands.len() >= 11, "{help}");
    for command in commands {
        let help = folder.run(&format!("{command} --help"), 0);
        let (_, example) = help.split_once("Example:\n  warband-map ").expect(command);
        assert!(example.starts_with(command), "{help}");
        if command != "edit" {
            folder.run(example.split(" > ").next().unwrap().trim(), 0);
        }
    }
    assert_eq!(
        folder.run("--version", 0).trim(),
        concat!("warband-map ", env!("CARGO_PKG_VERSION"))
    );
}
