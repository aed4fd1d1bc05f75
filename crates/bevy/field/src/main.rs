//! A battle in 3D. Drag to select, right-click to attack-move, and hold Shift to queue.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use warband_bevy::prelude::*;
use warband_bevy::{Overlay, Overlays};

const PLAYER: Team = Team::new(1);

#[derive(Component)]
struct Selected;

/// The meshes are a unit wide, and scaled to fit.
#[derive(Resource)]
struct Art {
    body: Handle<Mesh>,
    teams: [Handle<StandardMaterial>; 2],
}

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, WarbandPlugin))
        .insert_resource(ClearColor(Color::srgb(0.55, 0.7, 0.85)))
        .add_systems(Startup, set_up)
        .add_systems(Update, (dress, select, order, mark))
        .run();
}

fn set_up(
    mut commands: Commands,
    mut engine: ResMut<Engine>,
    mut overlays: ResMut<Overlays>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) -> Result {
    let scenario = Scenario::parse(include_str!("field.toml"), "field.toml", "")?;
    let game = Game::new(&scenario)?;
    let mut paint = |red, green, blue| materials.add(Color::srgb(red, green, blue));
    let (map, cube) = (game.world().map(), meshes.add(Cuboid::default()));
    let (grass, rock) = (paint(0.3, 0.45, 0.22), paint(0.5, 0.48, 0.45));
    let size = Vec3::new(map.width() as f32, -1.0, map.height() as f32);
    let ground = Transform::from_translation(size / 2.0).with_scale(size.abs());
    commands.spawn((Mesh3d(cube.clone()), MeshMaterial3d(grass), ground));
    for tile in map.bounds().tiles().filter(|&tile| map.get(tile) == Some(warband::Terrain::ROCK)) {
        let place = Transform::from_xyz(tile.centre().x, 0.5, tile.centre().y);
        commands.spawn((Mesh3d(cube.clone()), MeshMaterial3d(rock.clone()), place));
    }

    let eye =
        Transform::from_xyz(size.x / 2.0, 27.0, size.z + 12.0).looking_at(size / 2.0, Vec3::Y);
    commands.spawn((Camera3d::default(), Tonemapping::Linear, eye));
    let sun = DirectionalLight { illuminance: 4000.0, shadow_maps_enabled: true, ..default() };
    commands.spawn((sun, Transform::from_xyz(-2.0, 4.0, 2.0).looking_at(Vec3::ZERO, Vec3::Y)));
    let teams = [paint(0.2, 0.4, 0.95), paint(0.9, 0.2, 0.15)];
    commands.insert_resource(Art { body: meshes.add(Capsule3d::new(0.5, 1.0)), teams });
    overlays.shown.insert(Overlay::Slots);
    engine.start(game);
    Ok(())
}

/// Gives each new unit and shot a body.
fn dress(
    mut commands: Commands,
    engine: Res<Engine>,
    art: Res<Art>,
    new: Query<(Entity, &OnTeam, Option<&Unit>), (Added<OnTeam>, With<Transform>)>,
) {
    for (entity, team, unit) in new {
        let unit = unit.and_then(|unit| engine.game()?.world().unit(unit.id()));
        let width = unit.map_or(0.15, |unit| 1.8 * unit.kind().radius);
        let material = MeshMaterial3d(art.teams[usize::from(team.0 != PLAYER)].clone());
        let place = Transform::from_xyz(0.0, width.max(0.6), 0.0).with_scale(Vec3::splat(width));
        let body = (Mesh3d(art.body.clone()), material, place);
        commands.entity(entity).insert(Visibility::default()).with_child(body);
    }
}

/// The point of the ground that is shown at a point of the window.
fn ground_at((camera, eye): (&Camera, &GlobalTransform), point: Vec2) -> Option<Vec3> {
    let ray = camera.viewport_to_world(eye, point).ok()?;
    ray.plane_intersection_point(Vec3::ZERO, InfinitePlane3d::new(Vec3::Y))
}

fn select(
    mut commands: Commands,
    mut gizmos: Gizmos,
    mut pressed_at: Local<Vec2>,
    mouse: Res<ButtonInput<MouseButton>>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    units: Query<(Entity, &OnTeam, &Transform), With<Unit>>,
) {
    let Some(pointer) = window.cursor_position() else { return };
    if mouse.just_pressed(MouseButton::Left) {
        *pressed_at = pointer;
    }
    let frame = Rect::from_corners(*pressed_at, pointer).inflate(8.0);
    if mouse.pressed(MouseButton::Left) {
        let (min, max) = (frame.min, frame.max);
        let corners = [min, min.with_x(max.x), max, min.with_y(max.y), min];
        let corners = corners.into_iter().filter_map(|corner| ground_at(*camera, corner));
        gizmos.linestrip(corners.map(|corner| corner.with_y(0.05)), Color::WHITE);
    } else if mouse.just_released(MouseButton::Left) {
        for (entity, team, place) in units {
            let shown = camera.0.world_to_viewport(camera.1, place.translation);
            let is_in = team.0 == PLAYER && shown.is_ok_and(|point| frame.contains(point));
            commands.entity(entity).remove::<Selected>().insert_if(Selected, || is_in);
        }
    }
}

fn order(
    mut commands: Commands,
    (mouse, keys): (Res<ButtonInput<MouseButton>>, Res<ButtonInput<KeyCode>>),
    (window, space): (Single<&Window>, Res<Space>),
    camera: Single<(&Camera, &GlobalTransform)>,
    selected: Query<Entity, With<Selected>>,
) {
    let click = window.cursor_position().filter(|_| mouse.just_pressed(MouseButton::Right));
    let Some(goal) = click.and_then(|click| ground_at(*camera, click)) else { return };
    let is_queued = keys.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]);
    let queueing = if is_queued { Queueing::Append } else { Queueing::Replace };
    let order = Order::attack_move_to(space.to_tiles(goal));
    commands.queue(GiveOrder::selection(selected, order).queueing(queueing));
}

/// Rings the selected units in the colour of their health, and shows their places in formation.
fn mark(
    mut gizmos: Gizmos,
    mut overlays: ResMut<Overlays>,
    selected: Query<(Entity, &Transform, &Health), With<Selected>>,
) {
    overlays.units = selected.iter().map(|(entity, ..)| entity).collect();
    for (_, place, health) in selected {
        let flat = Quat::from_rotation_x(std::f32::consts::FRAC_PI_2);
        let color = Color::hsl(120.0 * health.current() / health.max(), 1.0, 0.6);
        gizmos.circle(Isometry3d::new(place.translation.with_y(0.05), flat), 0.55, color);
    }
}
