//! Saves and recordings on the command line.

use std::process::{Command, Stdio};

use warband::{Effect, Extensions, Game, RULES_VERSION, Scenario};
use warband_save::Container;

use crate::cli::{Folder, SKIRMISH};

#[test]
fn a_resumed_run_and_a_replay_end_on_the_hash_of_the_whole_run() {
    let folder = Folder::new();
    let whole = folder.json("run skirmish.toml")["hash"].clone();
    folder.json("run skirmish.toml --ticks 30 --save game.save");
    folder.json("run game.save --ticks 70 --save game.save");
    assert_eq!(folder.json("run game.save --ticks 200 --record game.rec")["hash"], whole);
    let replay = folder.json("replay game.rec");
    assert_eq!((&replay["hash"], &replay["checked"]), (&whole, &true.into()));
}

#[test]
fn a_run_under_a_budget_in_milliseconds_replays_to_its_hash() {
    let folder = Folder::new();
    folder.write("paced.toml", &format!("{SKIRMISH}\n[settings]\npath_budget_ms = 0.01\n"));
    // The budget is set after the first step, which in the shorter run is the last.
    for ticks in [1, 200] {
        let run = folder.json(&format!("run paced.toml --ticks {ticks} --record paced.rec"));
        assert_eq!(folder.json("replay paced.rec")["hash"], run["hash"]);
    }
}

#[test]
fn a_replay_that_differs_exits_with_1_unless_other_rules_made_it() {
    let folder = Folder::new();
    let meddling = Extensions::default().hook(|context, _| {
        let unit = context.world().units().next().unwrap().id();
        if context.world().tick().number() == 17 {
            context.apply(Effect::Remove { unit }).unwrap();
        }
    });
    let scenario = Scenario::parse(SKIRMISH, "skirmish", "").unwrap();
    let mut game = Game::with_extensions(&scenario, meddling).unwrap();
    game.start_recording(1).unwrap();
    (0..30).for_each(|_| game.step());
    game.stop_recording().unwrap().save(folder.path("odd.rec")).unwrap();
    let (_, errors) = folder.warband("replay odd.rec", 1);
    assert!(errors.contains("at tick 17, in `world`"), "{errors}");

    let file = Container::read(folder.path("odd.rec")).unwrap();
    let older = Container::new(file.kind(), RULES_VERSION - 1);
    let older = file.sections().fold(older, |copy, (name, bytes)| copy.with(name, bytes.into()));
    older.write(folder.path("old.rec")).unwrap();
    let (output, errors) = folder.warband("replay old.rec --json", 0);
    assert!(errors.contains(&format!("version {} of the simulation's rules", RULES_VERSION - 1)));
    assert!(output.contains(r#""checked":false"#), "{output}");
}

#[test]
fn a_file_that_cannot_be_used_is_named_with_its_cause() {
    let folder = Folder::new();
    folder.json("run skirmish.toml --ticks 30 --save game.save --record game.rec");
    let mut bytes = folder.read("game.save");
    std::fs::write(folder.path("cut.save"), &bytes[..100]).unwrap();
    bytes[100] ^= 1;
    std::fs::write(folder.path("flipped.save"), bytes).unwrap();
    for (arguments, message) in [
        ("run cut.save --ticks 40", "cut.save: it is cut short"),
        ("run flipped.save --ticks 40", "flipped.save: it is damaged"),
        ("run game.rec --ticks 40", "game.rec: it is a recording, not a save"),
        ("replay game.save", "game.save: it is a save, not a recording"),
        ("replay skirmish.toml", "skirmish.toml: it is not a Warband save or recording"),
        ("run game.save --ticks 10", "game.save: it was saved at tick 30"),
        ("run game.save --ticks 40 --seed 1", "leave out --seed"),
    ] {
        let (_, errors) = folder.warband(arguments, 2);
        assert!(errors.contains(message), "{arguments}: {errors}");
    }
}

#[test]
fn an_unwritable_output_is_found_before_a_run_that_would_never_end() {
    let folder = Folder::new();
    for option in ["save", "record", "trace", "picture"] {
        let arguments = format!("run skirmish.toml --ticks 4000000000 --{option} nowhere/out.png");
        assert!(folder.warband(&arguments, 2).1.contains("nowhere/out.png"));
    }
}

#[test]
fn an_output_never_overwrites_an_input_or_another_output() {
    let folder = Folder::new();
    let files = [
        ("a.toml", "include = 'k.toml'\nmap.file = 'm.map'\nminds.grunt.file = 'warband-a.png'"),
        ("k.toml", "# Kinds."),
        ("m.map", "height 1\nwidth 2\nmap\n.."),
        ("warband-a.png", "(WAIT 1)"),
    ];
    files.iter().for_each(|(name, text)| folder.write(name, text));
    folder.warband("run a.toml --ticks 1 --save a.save", 0);
    for command in [
        "run a.toml --save a.toml",
        "run a.toml --trace ./m.map",
        "run a.toml --trace out --record k.toml",
        "run a.toml --picture warband-a.png",
        "run a.toml --save out --record ./out",
        "run a.toml --save out.png --picture out.png",
        "run a.save --ticks 2 --record a.save",
        "play a.toml",
    ] {
        let (_, errors) = folder.warband(command, 2);
        assert!(errors.contains("would overwrite"), "{errors}");
    }
    files.iter().for_each(|(name, text)| assert_eq!(folder.read(name), text.as_bytes()));
    assert!(!folder.path("out").exists() && !folder.path("out.png").exists());
}

#[test]
fn a_closed_pipe_is_an_error_and_no_panic() {
    let folder = Folder::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(env!("CARGO_BIN_EXE_warband"));
    command.arg("run").arg(folder.path("skirmish.toml")).stdout(writer).stderr(Stdio::piped());
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(output.stderr.starts_with(b"error: standard output"));
}

#[test]
fn a_name_stays_text_in_a_trace() {
    let (folder, name) = (Folder::new(), r#"</script> "é\ }"#);
    folder.write("names.toml", &SKIRMISH.replace("\"blue\"", &format!("'{name}'")));
    folder.warband("run names.toml --ticks 0 --trace names.jsonl", 0);
    let line: serde_json::Value = serde_json::from_slice(&folder.read("names.jsonl")).unwrap();
    assert_eq!(line["units"][0]["squad"], name);
}
