//! `warband-bench`, run as a user would.

use assert_cmd::cargo::cargo_bin_cmd;
use tempfile::TempDir;
use warband_benches::loads::Load;

/// A folder in which every load is one squad that has to go round a wall.
pub fn folder() -> TempDir {
    let row = |y| format!("{0}{1}{0}\n", ".".repeat(30), if y < 50 { '@' } else { '.' });
    let rows: String = (0..60).map(row).collect();
    let scenario = format!(
        r#"
        name = "<script>alert(1)</script> & co"
        ticks = 30
        map.rows = """
{rows}"""
        squads = [{{ name = "red", team = 1, units = {{ footman = 9 }}, at = [10, 10] }}]
        orders = [{{ tick = 0, squad = "red", order = "move", to = [50, 10] }}]
        "#
    );
    let folder = tempfile::tempdir().unwrap();
    for load in Load::ALL {
        std::fs::write(folder.path().join(format!("{}.toml", load.name())), &scenario).unwrap();
    }
    folder
}

/// What it prints if it succeeds, or else what it complains of.
pub fn bench(folder: &TempDir, arguments: &str) -> Result<String, String> {
    let mut command = cargo_bin_cmd!("warband-bench");
    let output = command.current_dir(folder).args(arguments.split(' ')).output().unwrap();
    match output.status.code() {
        Some(0) => Ok(String::from_utf8(output.stdout).unwrap()),
        Some(2) => Err(String::from_utf8(output.stderr).unwrap()),
        _ => panic!("{output:?}"),
    }
}

/// The cells of the rows of the first table.
fn first_table(text: &str) -> Vec<Vec<&str>> {
    let lines = text.lines().skip_while(|line| !line.starts_with('|')).skip(2);
    let rows = lines.take_while(|line| line.starts_with('|'));
    rows.map(|row| row.trim_matches('|').split('|').map(str::trim).collect()).collect()
}

#[test]
fn peers_judges_every_target_or_only_those_asked_for() {
    let folder = folder();
    let write = |name, text| std::fs::write(folder.path().join(name), text).unwrap();
    write("tiny.map", "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n");
    write("tiny.map.scen", "version 1\n0\ttiny.map\t3\t2\t0\t0\t2\t0\t4\n");
    let text = bench(&folder, "peers --maps . --loads . --runs 1").unwrap();
    let rows = first_table(&text);
    assert_eq!(rows.len(), 26 + 2 * Load::ACTS.len(), "{text}");
    assert_eq!(rows[4][4], "not measured", "so small a map has no long routes");
    assert!(rows[12][3].ends_with("same hash"), "{text}");
    assert!(Load::ALL.iter().all(|load| text.contains(&format!("| `{}`", load.name()))));

    let text = bench(&folder, "peers --maps . --only field,astar-all").unwrap();
    assert_eq!(first_table(&text).iter().map(|row| row[2]).collect::<Vec<_>>(), ["6x", "50x"]);
    assert!(!text.contains("march"));
}

#[test]
fn scale_steps_up_to_the_number_given() {
    let text = bench(&folder(), "scale 2550 --ticks 2").unwrap();
    let units: Vec<_> = first_table(&text).iter().map(|row| row[1]).collect();
    assert_eq!(units, ["1,000", "2,000", "2,550"]);
}

#[test]
fn every_command_has_an_example_and_a_version() {
    let folder = folder();
    for command in ["", "budgets ", "peers ", "scale "] {
        let help = bench(&folder, &format!("{command}--help")).unwrap();
        assert!(help.contains(&format!("\n  warband-bench {command}")), "{help}");
        let version = bench(&folder, &format!("{command}--version")).unwrap();
        assert!(version.contains(env!("CARGO_PKG_VERSION")));
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let folder = folder();
    for (arguments, cause) in [
        ("budgets none.toml", "none.toml"),
        ("budgets march-10k.toml --ticks 4000000000", "too many"),
        ("budgets march-10k.toml --costs 1,2", "nanoseconds for each"),
        ("budgets march-10k.toml --frame-ms NaN", "above 0"),
        ("budgets march-10k.toml --path-budgets 5,0", "--path-budgets"),
        ("budgets march-10k.toml --csv none/a.csv", "none/a.csv"),
        ("budgets march-10k.toml --html ./march-10k.toml", "--html would overwrite the input"),
        ("budgets march-10k.toml --csv a --json a", "--json would overwrite --csv"),
        ("peers --only speed", "astar-short"),
        ("peers --only idle --loads none", "idle-100k.toml"),
        ("peers --only field --maps .", "no .map file"),
        ("scale 999", "1000"),
    ] {
        let error = bench(&folder, arguments).unwrap_err();
        assert!(error.contains(cause), "{arguments}: {error}");
    }
}
