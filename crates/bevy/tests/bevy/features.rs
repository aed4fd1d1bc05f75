//! Scenarios as assets, and overlays as gizmos.

use bevy_app::TaskPoolPlugin;
use bevy_asset::{AssetPlugin, AssetServer, Assets, LoadState};
use bevy_gizmos::{GizmoAsset, GizmoPlugin};
use warband_bevy::{Overlay, Overlays, PlayScenario, ScenarioAsset};

use super::*;

#[test]
fn a_scenario_is_loaded_with_its_files_and_its_routes_are_drawn() {
    let mut app = empty();
    let assets = AssetPlugin { file_path: MAPS.into(), ..Default::default() };
    app.add_plugins((TaskPoolPlugin::default(), assets, GizmoPlugin)).finish();
    engine(&mut app).is_paused = true;
    let server = app.world().resource::<AssetServer>().clone();
    let [good, bad] =
        ["formations.toml", "trees/pacer.tree"].map(|name| server.load::<ScenarioAsset>(name));
    app.insert_resource(PlayScenario(good.clone()));
    while server.load_state(&good).is_loading() || server.load_state(&bad).is_loading() {
        app.update();
    }
    app.update();
    assert!(
        matches!(server.load_state(&bad), LoadState::Failed(error) if error.to_string().contains("pacer.tree:"))
    );
    assert_eq!(game(&app).hash(), showcase("formations").hash());

    steps(&mut app, 20);
    let lines = [None, Some(Overlay::Slots)].map(|overlay| {
        app.world_mut().resource_mut::<Overlays>().shown.extend(overlay);
        app.update();
        let drawn = app.world().resource::<Assets<GizmoAsset>>().iter();
        drawn.map(|(_, gizmo)| gizmo.buffer().list_positions.len()).sum::<usize>()
    });
    assert!(lines[0] == 0 && lines[1] > 100, "{lines:?}");
}
