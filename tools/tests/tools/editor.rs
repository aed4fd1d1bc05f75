//! The editor, driven by pointer and keys with no display.

mod levels;

use egui::{Event, Key, Modifiers, ViewportEvent, ViewportId};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use glam::vec2;
use warband_grid::{Terrain, Tile};
use warband_model::{Order, Placement};
use warband_scenario::{Scenario, ScriptedOrder, rows_of};
use warband_tools::Document;
use warband_tools::convert::open_tiled;
use warband_tools::editor::Editor;

use crate::Folder;

const TEXT: &str = r#"# Mine.
[map]
rows = """
........
........
........
........
"""
"#;

struct Window(Harness<'static, Editor>);

impl Window {
    fn new(folder: &Folder) -> Self {
        folder.write("a.toml", TEXT);
        Self::reopen(folder)
    }

    fn reopen(folder: &Folder) -> Self {
        Self::on(Document::open(folder.path("a.toml"), &[]).unwrap())
    }

    fn on(document: Document) -> Self {
        let editor = Editor::new(document);
        let builder = Harness::builder().with_size([1440.0, 1400.0]);
        let mut window = Self(builder.build_ui_state(|ui, editor| editor.show(ui), editor));
        window.settle();
        window
    }

    fn settle(&mut self) -> &mut Self {
        self.0.step();
        while self.0.state().is_analysing() {
            std::thread::yield_now();
            self.0.step();
        }
        self.0.run_steps(2);
        self
    }

    fn key(&mut self, key: Key) -> &mut Self {
        self.0.key_press(key);
        self.settle()
    }

    fn command(&mut self, key: Key) -> &mut Self {
        self.0.key_press_modifiers(Modifiers::COMMAND, key);
        self.settle()
    }

    fn drag(&mut self, from: (i32, i32), to: (i32, i32)) -> &mut Self {
        let [from, to] =
            [from, to].map(|(x, y)| self.0.state().on_screen(Tile::new(x, y).centre()));
        self.0.hover_at(from);
        self.0.drag_at(from);
        self.0.hover_at(to);
        self.0.drop_at(to);
        self.settle()
    }

    fn click(&mut self, tile: (i32, i32)) -> &mut Self {
        self.drag(tile, tile)
    }

    /// Clicks the last widget with this label, which is in the menu or dialog if one is open.
    fn press(&mut self, label: &str) -> &mut Self {
        let widget = self.0.query_all_by_label(label).last();
        widget.unwrap_or_else(|| panic!("nothing is labelled {label}")).click();
        self.settle()
    }

    fn choose(&mut self, field: &str, option: &str) -> &mut Self {
        self.press(field).press(option)
    }

    fn enter(&mut self, field: &str, text: &str) -> &mut Self {
        self.press(field).command(Key::A).0.event(Event::Text(text.into()));
        self.settle().key(Key::Enter)
    }

    fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    fn scenario(&self) -> &Scenario {
        self.0.state().document().scenario()
    }

    fn rows(&self) -> String {
        rows_of(&self.scenario().map).trim().replace('\n', " ")
    }

    fn thin_brush(&mut self) -> &mut Self {
        self.key(Key::OpenBracket).key(Key::OpenBracket)
    }
}

#[test]
fn a_tiled_map_is_edited_and_saved_to_a_new_file() {
    let folder = Folder::new();
    let map = folder.write("a.tmx", crate::tiled::MAP);
    let mut window = Window::on(open_tiled(&map, &Default::default()).unwrap().0);
    window.thin_brush().key(Key::Num3).click((0, 0)).command(Key::S);
    assert_eq!(rows_of(&Scenario::load(folder.path("a.toml")).unwrap().map), "W.@.\n..@.\n");
    assert_eq!(folder.read("a.tmx"), crate::tiled::MAP);
}

#[test]
fn paint_undo_place_save_and_reopen() {
    let folder = Folder::new();
    let mut window = Window::new(&folder);
    window.thin_brush().key(Key::Num3).drag((4, 0), (4, 2)).drag((0, 3), (7, 3));
    assert_eq!(window.rows(), "....W... ....W... ....W... WWWWWWWW");
    window.command(Key::Z);
    assert_eq!(window.rows(), "....W... ....W... ....W... ........");
    window.choose("Kind", "tower").click((6, 1)).command(Key::S);

    assert!(folder.read("a.toml").starts_with("# Mine.\n"));
    let reopened = Window::reopen(&folder);
    assert_eq!(reopened.rows(), window.rows());
    assert_eq!(reopened.scenario().squads[0].units, [("tower".into(), 1)]);
    assert!(reopened.shows("Squad tower of team 1"));
}

#[test]
fn lines_rectangles_and_fills_follow_the_symmetry() {
    let folder = Folder::new();
    let mut window = Window::new(&folder);
    window.thin_brush().choose("Symmetry", "half-turn");
    window.key(Key::L).drag((2, 0), (2, 3));
    window.key(Key::R).key(Key::Num5).drag((3, 0), (4, 0));
    window.key(Key::F).key(Key::Num2).click((0, 0));
    assert_eq!(window.rows(), "SST@@TSS SST..TSS SST..TSS SST@@TSS");
    window.command(Key::Z).command(Key::Z).command(Key::Y);
    assert_eq!(window.rows(), "..T@@T.. ..T..T.. ..T..T.. ..T@@T..");
}

#[test]
fn terrain_is_copied_and_pasted_from_here_or_from_the_clipboard() {
    let folder = Folder::new();
    let mut window = Window::new(&folder);
    window.thin_brush().click((0, 0)).key(Key::S).drag((0, 0), (1, 1));
    window.0.event(Event::Copy);
    window.command(Key::V).click((5, 3));
    window.0.event(Event::Paste("WS\n".into()));
    window.settle().click((7, 0));
    assert_eq!(window.rows(), "T.....WS ........ ....T... ........");
}

#[test]
fn squads_are_moved_renamed_ordered_and_removed() {
    let folder = Folder::new();
    let mut window = Window::new(&folder);
    window.key(Key::U).click((1, 1)).key(Key::S).drag((1, 1), (2, 2));
    assert_eq!(window.scenario().squads[0].placement, Placement::At(vec2(2.5, 2.5)));
    window.press("Name").command(Key::A).0.event(Event::Text("sub".into()));
    window.settle().key(Key::Enter).key(Key::O).click((6, 1)).choose("Order", "patrol");
    assert_eq!(
        window.scenario().orders[0].order,
        ScriptedOrder::Plain(Order::Patrol(vec2(6.5, 1.5)))
    );
    assert!(window.shows("At 0:00: sub, patrol"));

    window.key(Key::W).click((6, 3)).choose("Order", "follow");
    assert_eq!(window.scenario().spawners[0].order, Some(ScriptedOrder::Follow(0)));
    window.press("Squad sub of team 1").key(Key::Delete);
    assert!(window.scenario().squads.is_empty() && window.scenario().orders.is_empty());
}

#[test]
fn a_problem_appears_as_it_is_made_and_a_click_goes_there() {
    let folder = Folder::new();
    let mut window = Window::new(&folder);
    assert!(window.shows("PROBLEMS: 0"));
    window.thin_brush().drag((6, 0), (6, 3));
    let middle = window.0.state().on_screen(vec2(4.0, 2.0));
    window.press("4 open tiles are cut off from the largest region");
    assert!(window.0.state().on_screen(vec2(7.5, 0.5)).distance(middle) < 1.0);
}

#[test]
fn the_route_between_two_clicks_follows_the_terrain() {
    let folder = Folder::new();
    let mut window = Window::new(&folder);
    window.key(Key::M).click((0, 0)).click((7, 0));
    assert!(window.shows("The route is 7.0 tiles long."));
    window.key(Key::B).drag((4, 0), (4, 3));
    assert!(window.shows("There is no way."));
    assert!(window.press("Regions").shows("Regions: 2."));
}

#[test]
fn a_play_test_runs_and_leaves_the_document_alone() {
    let folder = Folder::new();
    let mut window = Window::new(&folder);
    window.key(Key::U).click((2, 2)).command(Key::S).key(Key::F5).click((5, 1));
    assert!(window.shows("9 units") && window.shows("Back to editing"));
    window.key(Key::F5);
    assert!(!window.shows("9 units") && !window.0.state().document().is_modified());
}

#[test]
fn resizing_keeps_the_old_map_at_its_anchor() {
    let folder = Folder::new();
    let mut window = Window::new(&folder);
    window.thin_brush().click((0, 0)).command(Key::R).press("Width").command(Key::A);
    window.0.event(Event::Text("10".into()));
    window.settle().key(Key::Enter).press("right").press("Resize");
    assert_eq!(window.scenario().map.get(Tile::new(2, 0)), Some(Terrain::TREES));
}

#[test]
fn closing_asks_first_and_a_crash_loses_nothing() {
    let folder = Folder::new();
    let mut window = Window::new(&folder);
    window.click((3, 1)).command(Key::Q);
    assert!(window.shows("Save before closing?"));
    let viewports = &mut window.press("Cancel").0.input_mut().viewports;
    viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    assert!(window.settle().shows("Save before closing?"));
    let painted = window.rows();
    drop(window);
    assert_eq!(folder.read("a.toml"), TEXT);

    let mut window = Window::reopen(&folder);
    assert_eq!(window.press("Recover").rows(), painted);
    window.command(Key::Q).press("Discard");
    assert!(!Window::reopen(&folder).shows("Recover"));
}

#[test]
fn another_programs_changes_are_not_overwritten_unasked() {
    let folder = Folder::new();
    let mut window = Window::new(&folder);
    window.click((3, 1));
    folder.write("a.toml", "# Theirs.");
    window.settle().command(Key::S);
    assert_eq!(folder.read("a.toml"), "# Theirs.");
    window.press("Overwrite");
    assert!(folder.read("a.toml").contains("TTT"));
}

#[test]
fn recovered_work_does_not_overwrite_another_programs_changes_unasked() {
    let (folder, theirs) = (Folder::new(), TEXT.replace("Mine", "Theirs"));
    let mut window = Window::new(&folder);
    window.click((3, 1)).settle();
    folder.write("a.toml", &theirs);
    drop(window);

    let mut window = Window::reopen(&folder);
    window.press("Recover").command(Key::S);
    assert_eq!(folder.read("a.toml"), theirs);
    window.press("Overwrite");
    assert!(folder.read("a.toml").contains("TTT"));
}
