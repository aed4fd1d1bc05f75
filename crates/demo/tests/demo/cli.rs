//! The command line, run in an empty folder with no display.

use std::fs;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

pub const SKIRMISH: &str = r#"format = 1
name = "Skirmish"
ticks = 200

[map]
rows = """
................
................
......WW........
......WW........
................
................
................
................
"""

[[squads]]
name = "blue"
team = 1
units = { knight = 4 }
at = [2.5, 3]

[[squads]]
name = "red"
team = 2
units = { grunt = 1 }
at = [13.5, 3.5]

[[orders]]
squad = "blue"
order = "attack"
target = "red"
"#;

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("skirmish.toml", SKIRMISH);
        folder
    }

    pub fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Checks the exit status, and returns standard output and standard error.
    #[track_caller]
    pub fn warband(&self, arguments: &str, status: i32) -> (String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_warband"));
        command.current_dir(&self.0).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        let result = command.args(arguments.split_whitespace()).assert().code(status);
        let text = |bytes: &[u8]| String::from_utf8(bytes.into()).unwrap();
        (text(&result.get_output().stdout), text(&result.get_output().stderr))
    }

    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.warband(&format!("{arguments} --json"), 0).0).unwrap()
    }

    /// The width and height of a PNG, and its pixels.
    fn png(&self, name: &str) -> ([usize; 2], Vec<[u8; 3]>) {
        let mut reader =
            png::Decoder::new(std::io::Cursor::new(self.read(name))).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        ([frame.width as usize, frame.height as usize], bytes.as_chunks().0.into())
    }
}

#[test]
fn json_is_one_object_whose_hash_depends_on_the_ticks_and_not_on_the_threads() {
    let folder = Folder::new();
    let whole = folder.json("run skirmish.toml");
    assert_eq!((&whole["ticks"], &whole["units"]), (&200.into(), &4.into()));
    let times = ["p50", "p99", "max"].map(|key| whole["tick_ms"][key].as_f64().unwrap());
    assert!(times.is_sorted() && times[2] > 0.0);
    assert_eq!(folder.json("run skirmish.toml --threads 3")["hash"], whole["hash"]);
    let early = folder.json("run skirmish.toml --ticks 5");
    assert_eq!((&early["ticks"], &early["units"]), (&5.into(), &5.into()));
    assert_ne!(early["hash"], whole["hash"]);
}

#[test]
fn a_trace_has_a_line_for_each_tick_and_tells_the_fight() {
    let folder = Folder::new();
    folder.warband("run skirmish.toml --trace trace.jsonl", 0);
    let text = String::from_utf8(folder.read("trace.jsonl")).unwrap();
    let lines: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines.iter().map(|line| line["tick"].as_u64().unwrap()).eq(0..=200));
    let units = lines[0]["units"].as_array().unwrap();
    let grunt = units.iter().find(|unit| unit["squad"] == "red").unwrap();
    assert_eq!((&grunt["kind"], &grunt["x"]), (&"grunt".into(), &13.5.into()));

    let events = |kind: &'static str| {
        let all = lines.iter().flat_map(|line| line["events"].as_array().unwrap());
        all.filter(move |event| event["type"] == kind)
    };
    let wounds = events("hit").filter(|hit| hit["to"] == grunt["id"]);
    let damage: f64 = wounds.map(|hit| hit["damage"].as_f64().unwrap()).sum();
    assert!(damage >= grunt["hp"].as_f64().unwrap());
    assert!(events("died").map(|death| &death["unit"]).eq([&grunt["id"]]));
    assert!(events("order_ended").map(|ending| &ending["outcome"]).eq(["done"]));
}

#[test]
fn a_png_shows_the_terrain_and_the_units_where_they_are() {
    let folder = Folder::new();
    folder.warband("run skirmish.toml --ticks 0 --picture start.png --picture-size 480", 0);
    let (size, pixels) = folder.png("start.png");
    assert_eq!(size, [480, 240]);
    let tile = |x: usize, y: usize| {
        pixels.chunks(480).skip(y * 30).take(30).flat_map(move |row| &row[x * 30..][..30])
    };
    let is_orange = |&[red, green, _]: &[u8; 3]| red / 2 > green && red > 120;
    assert!(tile(13, 3).any(is_orange) && !tile(10, 6).any(is_orange));
    assert!(tile(10, 6).all(|[_, green, blue]| green > blue));
    assert!(tile(6, 2).any(|[_, green, blue]| blue > green));
}

#[test]
fn a_gif_animates_the_run() {
    let folder = Folder::new();
    folder.warband("run skirmish.toml --ticks 20 --picture run.gif --picture-size 160", 0);
    let file = folder.read("run.gif");
    let mut decoder = gif::DecodeOptions::new().read_info(&file[..]).unwrap();
    assert_eq!([decoder.width(), decoder.height()], [160, 80]);
    let mut changed = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        changed
            .push(frame.buffer.iter().filter(|&&index| Some(index) != frame.transparent).count());
    }
    // Ten frames a second from tick 0, and then the last one is held.
    assert_eq!((changed.len(), changed[0]), (12, 160 * 80));
    assert!(changed[2..11].iter().all(|count| (1..160 * 80 / 4).contains(count)), "{changed:?}");
}

#[test]
fn bad_input_exits_with_2_and_names_the_place_and_the_cause() {
    let folder = Folder::new();
    for (name, from, to) in [
        ("ragged", "......WW........\n......WW", "......WW........\n..WW"),
        ("key", "ticks = 200", "tics = 200"),
        ("kind", "knight", "knigt"),
        ("squad", "target = \"red\"", "target = \"green\""),
        ("nan", "[2.5, 3]", "[nan, 3]"),
        ("outside", "[2.5, 3]", "[99, 3]"),
    ] {
        folder.write(&format!("{name}.toml"), &SKIRMISH.replace(from, to));
    }
    for (arguments, words) in [
        ("run missing.toml", ["missing.toml", "error"]),
        ("play missing.toml", ["missing.toml", "error"]),
        ("run ragged.toml", ["ragged.toml:10", "16"]),
        ("run key.toml", ["key.toml:3", "tics"]),
        ("run kind.toml", ["kind.toml:20", "knigt"]),
        ("play kind.toml", ["kind.toml:20", "knigt"]),
        ("run squad.toml", ["squad.toml:32", "green"]),
        ("run nan.toml", ["nan.toml:21", "error"]),
        ("run outside.toml", ["outside.toml:21", "outside"]),
        ("run skirmish.toml --threads 0", ["--threads", "0"]),
        ("run skirmish.toml --picture run.jpg", ["run.jpg", ".png or .gif"]),
        ("run skirmish.toml --picture nowhere/run.png", ["nowhere/run.png", "error"]),
        ("run skirmish.toml --picture a.png --picture-area 50,0,4,4", ["a.png", "outside"]),
        ("run skirmish.toml --picture a.png --overlay feld", ["feld", "field"]),
    ] {
        let (output, errors) = folder.warband(arguments, 2);
        assert!(output.is_empty(), "{arguments}: {output}");
        assert!(words.iter().all(|word| errors.contains(word)), "{arguments}: {errors}");
    }
}

/// Elsewhere a window opens whatever the environment says.
#[cfg(any(target_os = "linux", not(feature = "window")))]
#[test]
fn with_no_display_the_default_game_says_so_and_draws_itself() {
    let folder = Folder::new();
    let (output, errors) = folder.warband("", 0);
    for words in ["No window", "The Last Bastion", "warband-bastion.png"] {
        assert!(errors.contains(words), "{errors}");
    }
    assert!(output.contains("units"), "{output}");
    assert_eq!(folder.png("warband-bastion.png").0[0], 1600);
}

#[test]
fn a_showcase_runs_by_its_name_unless_a_file_has_that_name() {
    let folder = Folder::new();
    assert_eq!(folder.json("run surround --ticks 0")["units"], 56);
    folder.write("surround", SKIRMISH);
    assert_eq!(folder.json("run surround --ticks 0")["units"], 5);
}

#[test]
fn every_command_has_help_with_an_example_and_there_is_a_version() {
    let folder = Folder::new();
    for command in ["", "play", "run", "replay"] {
        let (help, _) = folder.warband(&format!("{command} --help"), 0);
        let (_, examples) = help.split_once("Example").unwrap();
        assert!(examples.contains(&format!("warband {command}")), "{help}");
    }
    let (version, _) = folder.warband("--version", 0);
    assert_eq!(version.trim(), concat!("warband ", env!("CARGO_PKG_VERSION")));
}

#[test]
fn what_a_scenario_does_not_get_is_told_and_traced() {
    let folder = Folder::new();
    let hold = |tick| format!("{{ tick = {tick}, squad = 'red', order = 'hold', queue = true }},");
    let text = format!(
        "ticks = 3
        map.rows = '....'
        squads = [{{ name = 'red', team = 1, units = {{ grunt = 1 }}, at = [0.5, 0.5] }}]
        edits = [{{ area = [1, 0, 1, 1], terrain = 'rock' }}]
        spawners = [{{ tick = 2, team = 1, units = {{ grunt = 1 }}, area = [1, 0, 1, 1] }}]
        random_spawners = [{{ kind = 'grunt', team = 1, units = 3, area = [3, 0, 1, 1] }}]
        orders = [{}{}]",
        hold(0).repeat(warband::limits::MAX_QUEUE),
        hold(1)
    );
    folder.write("full.toml", &text);
    let (_, errors) = folder.warband("run full.toml --trace full.jsonl", 0);
    let expected = [
        "warning: tick 0: random_spawners[0] found no room for 2 of its units",
        "warning: tick 2: an order for `red` was not given: its queue is full",
        "warning: tick 3: spawners[0] found no room for 1 of its units",
    ];
    assert_eq!(errors.lines().collect::<Vec<_>>(), expected);
    let trace = String::from_utf8(folder.read("full.jsonl")).unwrap();
    assert!(trace.contains(r#""reason":"queue_full","squad":"red","type":"order_refused""#));
    assert!(trace.contains(r#""index":0,"list":"spawners","missing":1,"type":"spawner_blocked""#));
}
