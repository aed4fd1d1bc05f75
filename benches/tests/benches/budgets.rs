//! `warband-bench budgets`, run as a user would. The costs are given, so that no clock has a say.

use serde_json::Value;
use warband::{Game, Order, Scenario, Vec2};

use crate::tool::{bench, folder};

/// A cell takes 1 ns, and nothing else takes time.
const COSTS: &str = "--costs 0,0,0,0,0,1,0,0";

fn report(folder: &tempfile::TempDir) -> Value {
    serde_json::from_slice(&std::fs::read(folder.path().join("a.json")).unwrap()).unwrap()
}

#[test]
fn a_sweep_shows_the_wait_that_a_small_budget_causes_in_every_format() {
    let folder = folder();
    let path = folder.path().join("march-10k.toml");
    let scenario = std::fs::read_to_string(&path).unwrap();
    std::fs::write(&path, scenario + "settings.field_budget = 400").unwrap();
    let options = "--field-budgets 900000,500,800000 --csv a.csv --json a.json --html a.html";
    let text = bench(&folder, &format!("budgets march-10k.toml {COSTS} {options}")).unwrap();
    let report = report(&folder);
    let [_, starved, ample, _, off] = &report["rows"].as_array().unwrap()[..] else { panic!() };
    let wait = starved["routes"]["longest_wait"].as_u64().unwrap();
    assert!(wait > 2);
    assert_eq!(starved["routes"]["ticks_waited"], wait);
    assert_eq!(starved["unit_ticks_waiting"], 9 * wait);
    assert_eq!(ample["unit_ticks_waiting"], 0);
    assert_eq!((&off["sweep"], &off["unit_ticks_waiting"]), (&"slicing off".into(), &0.into()));
    assert_eq!(off["every_tick_ms"].as_array().unwrap().len(), 30);
    let answer = text.split("worst tick, ms").next().unwrap();
    assert!(answer.contains("[settings]\nfield_budget = 800000\n"), "{text}");
    assert!(answer.contains("path_budget does not matter here"), "{text}");

    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let csv = read("a.csv");
    let lines = Vec::from_iter(csv.lines());
    assert!(lines.len() == 6 && lines[0].ends_with(",unit_ticks_waiting,estimate_ms"));
    assert!(
        lines[2].starts_with("field,,500,false,") && lines[3].starts_with("field,,800000,true,")
    );

    let page = read("a.html");
    assert_eq!(page.matches("<svg").count(), 3, "the path budget is not charted");
    assert!(page.contains("&lt;script&gt;alert(1)&lt;/script&gt; &amp; co"));
    assert!(["<script", "src=", "href=", "NaN"].iter().all(|text| !page.contains(text)));
}

#[test]
fn the_advice_follows_the_counted_work_and_the_frame() {
    let folder = folder();
    let advice = |frame_ms: f64| {
        let options = format!("--field-budgets 500,800000 --json a.json --frame-ms {frame_ms}");
        bench(&folder, &format!("budgets march-10k.toml {COSTS} {options}")).unwrap();
        report(&folder)
    };
    let ample = advice(1.0);
    assert_eq!(ample["recommendation"]["field_verdict"], "keep");
    let needed = ample["rows"][0]["estimate_ms"].as_f64().unwrap();
    assert_eq!(advice(needed * 1.01)["recommendation"]["row"], 0);
    assert_eq!(advice(needed * 0.99)["recommendation"]["field_budget"], 500);
}

#[test]
fn a_recording_is_played_with_its_inputs_under_each_budget() {
    let folder = folder();
    let mut scenario = Scenario::load(folder.path().join("march-10k.toml")).unwrap();
    scenario.orders.clear();
    let mut game = Game::new(&scenario).unwrap();
    game.start_recording(10).unwrap();
    game.recording().unwrap().save(folder.path().join("empty.rec")).unwrap();
    (0..12).for_each(|_| game.step());
    let red = game.world().squad_named("red").unwrap().id();
    game.set_budgets(None, Some(900_000)).unwrap();
    game.order(red, Order::move_to(Vec2::new(50.0, 10.0))).unwrap();
    (0..8).for_each(|_| game.step());
    game.stop_recording().unwrap().save(folder.path().join("match.rec")).unwrap();

    let text = bench(&folder, "budgets match.rec --field-budgets 500 --json a.json").unwrap();
    let report = report(&folder);
    let waits = [0, 1].map(|row| report["rows"][row]["routes"]["longest_wait"].as_u64().unwrap());
    assert!(report["ticks"] == 20 && waits[0] == 0 && waits[1] > 2, "{waits:?}");
    let worst = &report["worst_ticks"][0];
    assert!(text.contains(&format!("- tick {}, ", worst["tick"])), "{text}");
    assert!(worst["cause"].as_str().unwrap().starts_with("most in "));
    assert!(bench(&folder, "budgets empty.rec").unwrap_err().contains("has no ticks"));
    let overwrite = bench(&folder, "budgets match.rec --json match.rec").unwrap_err();
    assert!(overwrite.contains("would overwrite the input"), "{overwrite}");
}
