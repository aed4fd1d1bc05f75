//! Units and shots as the instances of a `MultiMesh`.

use std::collections::HashSet;

use godot::classes::MultiMesh;
use godot::classes::multi_mesh::TransformFormat;
use godot::prelude::*;
use warband::{Team, Vec2};

use crate::node::Warband;
use crate::queries::id;

/// How high above the ground a flyer is in 3D, in tiles.
const ALTITUDE: f32 = 2.0;

struct Instance {
    at: Vec2,
    height: f32,
    /// Its length is the instance's scale.
    facing: Vec2,
    team: Team,
    custom: [f32; 4],
}

/// The transforms are in tiles, between the last two ticks. In 2D a mesh faces +X. In 3D it faces -Z,
/// the map lies in XZ, and a level is 1 high. With `use_colors` an instance has its team's colour.
#[godot_api(secondary)]
impl Warband {
    /// Makes each unit an instance, or with a `kind` each of that kind. A mesh of width 1 comes out as
    /// wide as the unit. Custom data is its share of health, 1 if it moves, 1 if it fights, and 1 if
    /// it is `highlighted`.
    #[func]
    fn fill_units(&self, mesh: Gd<MultiMesh>, #[opt(default = "")] kind: GString) {
        let (kind, lit) =
            (kind.to_string(), HashSet::<&i64>::from_iter(self.highlighted.as_slice()));
        let units = self.world().into_iter().flat_map(|world| world.units());
        let shown =
            units.filter(|it| it.is_on_map() && (kind.is_empty() || it.kind().name == kind));
        let instances = shown.map(|unit| Instance {
            at: unit.previous_position().lerp(unit.position(), self.between),
            height: if unit.is_flying() { ALTITUDE } else { 0.0 },
            facing: unit.facing() * 2.0 * unit.kind().radius,
            team: unit.team(),
            custom: [
                unit.health() / unit.max_health(),
                (unit.activity() == warband::Activity::Moving).into(),
                (unit.activity() == warband::Activity::Engaged).into(),
                lit.contains(&id(unit.id())).into(),
            ],
        });
        self.fill(mesh, instances);
    }

    /// Makes each shot in flight an instance, at the mesh's own size.
    #[func]
    fn fill_projectiles(&self, mesh: Gd<MultiMesh>) {
        let shots = self.game.iter().flat_map(|game| game.projectiles());
        let instances = shots.map(|shot| Instance {
            at: shot.previous_position.lerp(shot.position, self.between),
            height: shot.previous_height + (shot.height - shot.previous_height) * self.between,
            facing: (shot.position - shot.previous_position).normalize_or(Vec2::X),
            team: shot.team,
            custom: [0.0; 4],
        });
        self.fill(mesh, instances);
    }
}

impl Warband {
    fn fill(&self, mut mesh: Gd<MultiMesh>, instances: impl Iterator<Item = Instance>) {
        let is_3d = mesh.get_transform_format() == TransformFormat::TRANSFORM_3D;
        let (has_colors, has_custom) = (mesh.is_using_colors(), mesh.is_using_custom_data());
        let (colors, mut buffer) = (self.team_colors.as_slice(), Vec::new());
        let heights = self.world().map(|world| world.map()).filter(|map| is_3d && map.has_levels());
        for Instance { at, height, facing, team, custom } in instances {
            let (Vector2 { x, y }, Vec2 { x: cos, y: sin }) = (self.to_godot(at), facing);
            if is_3d {
                let up = height + heights.map_or(0.0, |map| map.height_at(at));
                buffer.extend([
                    -sin,
                    0.0,
                    -cos,
                    x,
                    0.0,
                    facing.length(),
                    0.0,
                    up,
                    cos,
                    0.0,
                    -sin,
                    y,
                ]);
            } else {
                buffer.extend([cos, -sin, 0.0, x, sin, cos, 0.0, y]);
            }
            if has_colors {
                let nth = (usize::from(team.number()) + colors.len()).saturating_sub(1);
                let color = nth.checked_rem(colors.len()).map_or(Color::WHITE, |nth| colors[nth]);
                buffer.extend([color.r, color.g, color.b, color.a]);
            }
            buffer.extend(has_custom.then_some(custom).into_iter().flatten());
        }
        let stride =
            if is_3d { 12 } else { 8 } + 4 * (usize::from(has_colors) + usize::from(has_custom));
        let count = buffer.len() / stride;
        // A new instance count allocates on the graphics card, so it only ever doubles.
        if count > mesh.get_instance_count() as usize {
            mesh.set_instance_count(count.next_power_of_two() as i32);
        }
        buffer.resize(mesh.get_instance_count() as usize * stride, 0.0);
        if !buffer.is_empty() {
            mesh.set_buffer(&buffer.into());
        }
        mesh.set_visible_instance_count(count as i32);
    }
}
