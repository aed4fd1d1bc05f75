//! Bad input gets its place and its cause.

use warband_scenario::Source;

use crate::{EVERYTHING, parse};

/// What is replaced, by what, and the start of the cause. `^` marks where the error must point.
const FAULTS: &[(&str, &str, &str)] = &[
    ("format = 1", "format = ^2\nnovelty = 1", "format 2 needs a newer Warband"),
    ("seed = 7", "^sead = 7", "unknown key `sead`"),
    ("seed = 7", "seed =^\u{a0}7", "a no-break space"),
    ("seed = 7", "seed = ^-1", "`seed` must be a whole number"),
    ("seed = 7", "seed = 7\n^seed = 8", "duplicate key"),
    ("..S.WW.T", "..S.WW.^", "this row has 7 tiles, but the map is 8 wide"),
    ("..S.WW.T", "..S.WW.T^..", "this row has 10 tiles"),
    ("..S.WW.T", "..S^éWW.T", "unknown terrain 'é' at tile (3, 1)"),
    ("tick_rate = 30", "tick_rate = ^241", "`tick_rate` must be from 1 to 240"),
    ("symbol = \"=\"", "symbol = ^\"W\"", "`water` already has the symbol 'W'"),
    ("road = 0.5", "^raod = 0.5", "unknown terrain `raod`"),
    ("road = 0.5", "road = ^0", "`road` must be from 0.25 to 16"),
    ("radius = 0.4", "radius = ^nan", "`radius` must be a finite number, not nan"),
    ("radius = 0.4", "radius = ^1e300", "`radius` must be a finite number"),
    ("radius = 0.4", "radius = ^9", "`radius` must be from 0.05 to 8, not 9"),
    ("radius = 0.4", "radius = ^\"0.4\"", "`radius` must be a finite number"),
    ("class = \"boat\"", "class = ^\"bot\"", "unknown class `bot`"),
    ("leash = 4", "flying = ^true", "`flying` contradicts the class `boat`"),
    ("leash = 4", "gate = ^true", "`gate` is for structures"),
    ("min_range = 1", "min_range = ^6", "`min_range` must be from 0 to 5"),
    ("[1, 3, 4]", "^[1, 3, 1]", "`teams` must be two or more different teams"),
    ("team = 1", "team = ^64", "`team` must be a whole number from 0 to 63"),
    ("knight = 1", "^night = 1", "unknown kind `night`"),
    ("knight = 1", "knight = ^1.5", "`knight` must be a whole number"),
    ("{ ferry = 6 }", "^{ ferry = 999998 }", "too many units"),
    ("{ ferry = 6 }", "^{ ferry = 0 }", "a squad needs at least one unit"),
    ("name = \"fleet\"", "name = ^\"red\"", "another squad or spawner is already named"),
    ("name = \"wave\"", "name = ^\"red\"", "another squad or spawner is already named"),
    ("[1.5, 1]", "^[8, 1]", "the point (8, 1) is outside the map of 8 x 4 tiles"),
    ("[1.5, 1]", "^[1, 2, 3]", "`at` must be [x, y]"),
    ("[1.5, 1]", "[1, 1]\n^area = [0, 0, 3, 1]", "give either `at` or `area`"),
    ("[3, 0, 4, 3]", "^[3, 0, 4, 2]", "the area has open tiles for only 4 of the squad's 6"),
    ("[3, 0, 4, 3]", "^[3, 0, 6, 3]", "the area reaches tile (8, 2), outside the map"),
    ("[[0.5, 3.5], [1.5, 3.5]]", "^[[0.5, 3.5]]", "`positions` needs a point for each"),
    ("order = \"move\"", "order = ^\"mvoe\"", "unknown order `mvoe`"),
    ("[0, -1]", "^[0, 0]", "`facing` must be a direction"),
    ("seconds = 1.5", "seconds = 1\n^to = [1, 1]", "unknown key `to`"),
    ("target = \"fleet\"", "target = ^\"feet\"", "no entry of `squads` is named `feet`"),
    ("target = \"fleet\"", "target = ^\"red\"", "a squad cannot be its own target"),
    ("order = \"attack\"\ntarget", "^target", "`target` needs an `order`"),
    ("queue = true", "queue = ^\"yes\"", "`queue` must be true, false or \"front\""),
    ("\"wedge\"", "^\"wegde\"", "`formation` cannot be `wegde`"),
    ("[-1, 0.5]", "[-1, ^true]", "`formation` must be a finite number"),
    ("\"night\"]", "^\"nite\"]", "`during` cannot be `nite`"),
    ("team = 5", "^taem = 5", "unknown key `taem`"),
    ("[[edits]]\ntick = 40\narea = [4, 2, 2, 1]", "^[[edits]]", "`area` is missing"),
    ("[[edits]]", "^[edits]", "`edits` must be a list, whose tables are headed in double"),
    ("hero = \"red\"", "hero = ^1979-05-27", "`hero` must be text in quotes"),
    ("team_dead = 5", "team_dead = ^6", "team 6 has no squad or spawner"),
];

#[test]
fn each_fault_is_found_at_its_line_and_column() {
    for (good, bad, cause) in FAULTS {
        let marked = EVERYTHING.replacen(good, bad, 1);
        let (before, after) = marked.split_once('^').expect(good);
        let line = before.matches('\n').count() + 1;
        let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
        let error = parse(&[before, after].concat()).expect_err(bad);
        assert!(error.cause().starts_with(cause), "{error}");
        assert_eq!((error.line(), error.column()), (Some(line), Some(column)), "{error}");
    }
}

#[test]
fn an_error_shows_the_line_and_a_suggestion() {
    let error = parse("map.rows = '.'\ntiks = 5").unwrap_err().to_string();
    let expected = "\
test.toml:2:1: unknown key `tiks`; did you mean `ticks`?
  |
2 | tiks = 5
  | ^";
    assert_eq!(error, expected);
}

#[test]
fn only_the_faulty_part_of_a_long_line_is_shown() {
    let squad = "{ team = 1, units = { grunt = 1 }, at = [0, 0] }, ".repeat(1000);
    let error = parse(&format!("map.rows = '.'\nsquads = [{squad}{{ taem = 1 }}, {squad}]"));
    let shown = error.unwrap_err().to_string();
    let [_, _, excerpt, marker] = shown.lines().collect::<Vec<_>>()[..] else { panic!("{shown}") };
    assert!(excerpt.len() < 150 && excerpt[marker.len() - 1..].starts_with("taem"), "{shown}");
}

#[test]
fn oversized_maps_and_deep_nesting_are_refused() {
    let wide = parse(&format!("map.rows = '{}'", ".".repeat(4097))).unwrap_err();
    assert_eq!(wide.cause(), "the map is 4097 x 1; the limit is 4096 a side");
    let huge = parse("type octile\nheight 99999\nwidth 99999\nmap\n").unwrap_err();
    assert_eq!(huge.line(), Some(2));
    assert!(parse(&format!("map.rows = '.'\nmeta = {}", "[".repeat(100_000))).is_err());
}

#[test]
fn a_mangled_file_is_read_or_refused_at_one_of_its_lines() {
    let splices = ["", "-", "9999999999", "inf", "\"", "[", "]", "{}", "é", "\n", "0", "\\", "="];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let mut text = EVERYTHING.to_owned();
        for _ in 0..random.usize(1..3) {
            let start = text.floor_char_boundary(random.usize(..text.len()));
            let end = text.floor_char_boundary(start + random.usize(..6));
            text.replace_range(start..end, random.choice(splices).unwrap());
        }
        if let Err(error) = parse(&text) {
            assert!(error.line().unwrap() <= text.lines().count() + 1, "{error}");
            assert!(error.to_string().contains('^'), "{error}");
        }
    }
}

#[test]
fn any_line_can_be_shown() {
    let letters = ['a', ' ', '\t', 'é', '\u{301}', '亮', '🙂', '\u{200d}', '\u{202e}', '\u{1b}'];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let mut line = String::new();
        for _ in 0..random.usize(..8) {
            line.extend(std::iter::repeat_n(random.choice(letters).unwrap(), random.usize(..90)));
        }
        let source = Source::decode("test", line.as_bytes()).unwrap();
        let shown = source.error_at(random.usize(..=line.len()), "fault").to_string();
        assert!(shown.contains('^') && !shown.contains('\u{1b}'), "{shown}");
    }
}

#[test]
fn levels_that_do_not_fit_are_refused_where_they_go_wrong() {
    for (levels, place, cause) in [
        ("00/\n01x", "6:3", "unknown level 'x' at tile (2, 1)"),
        ("00/\n01", "6:3", "this row has 2 levels, but the map is 3 wide"),
        ("000\n000\n111", "7:1", "`levels` has 3 rows, but the map has 2"),
    ] {
        let text = format!("map.rows = '''\n...\n...'''\nmap.levels = '''\n{levels}'''");
        let error = parse(&text).unwrap_err().to_string();
        assert!(error.contains(&format!(":{place}: {cause}")), "{error}");
    }
}
