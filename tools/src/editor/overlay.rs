//! What the map is like for a unit: regions, clearance, chokepoints, and routes.

use std::collections::HashMap;

use egui::{Color32, Painter, Stroke};
use glam::Vec2;
use warband_astar::path_length;
use warband_flowfield::Field;
use warband_grid::{Area, CostMap, NavLayer, Tile};
use warband_model::MovementClass;
use warband_view::{Canvas, Color};

use super::marks::label;
use super::scene::Scene;
use crate::lengths::route;
use crate::{Chokepoint, Survey, chokepoints, regions};

const OPACITY: f32 = 0.6;
const TOO_TIGHT: Color = Color::hex(0x00_00_00);
/// The largest region has the first.
const REGION_COLOURS: [u32; 7] =
    [0xff_ff_ff, 0xff_30_ff, 0xff_9f_00, 0x70_40_ff, 0xf0_e4_42, 0xff_40_30, 0x00_f0_ff];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Overlay {
    None,
    Regions,
    Clearance,
    Chokepoints,
    Route,
}

/// Which overlay is wanted, and for whom.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Question {
    pub overlay: Overlay,
    pub class: String,
    /// The width of the unit, in tiles.
    pub size: u8,
    /// The start of a route, and then its goal.
    pub ends: Vec<Vec2>,
}

impl Default for Question {
    fn default() -> Self {
        let class = MovementClass::GROUND.into();
        Self { overlay: Overlay::None, class, size: 1, ends: Vec::new() }
    }
}

#[derive(Default)]
pub(super) struct Answer {
    pub summary: String,
    tint: Option<Tint>,
    gaps: Vec<Chokepoint>,
    route: Vec<Vec2>,
    field: Option<(Field, CostMap)>,
    /// From a node's corner to its centre.
    half_size: f32,
}

impl Question {
    pub fn answer(&self, survey: &mut Survey) -> Answer {
        let nav_layer = survey.nav_layer(&self.class, self.size);
        let mut answer = Answer { half_size: f32::from(self.size) / 2.0, ..Answer::default() };
        let tinted = |colour: &dyn Fn(Tile) -> Option<Color>| {
            Some(Tint::new(nav_layer.nodes().bounds(), colour))
        };
        match (self.overlay, &self.ends[..]) {
            (Overlay::None, _) => {}
            (Overlay::Regions, _) => {
                let regions = regions(nav_layer.nodes());
                let palette = REGION_COLOURS.iter().chain(REGION_COLOURS[1..].iter().cycle());
                let colours: HashMap<_, _> = regions.iter().map(|it| it.id).zip(palette).collect();
                let region =
                    |tile| nodes_over(nav_layer, tile).find_map(|n| nav_layer.nodes().region(n));
                answer.tint = tinted(&|tile| Some(Color::hex(*colours[&region(tile)?])));
                answer.summary =
                    format!("Regions: {}. No way leads between colours.", regions.len());
            }
            (Overlay::Clearance, _) => {
                answer.tint = tinted(&|tile| {
                    let fits =
                        nodes_over(nav_layer, tile).any(|node| nav_layer.nodes().is_open(node));
                    let room = f32::from(nav_layer.clearance(tile).min(8)) / 8.0;
                    let colour = if fits { Color::ramp(1.0 - room) } else { TOO_TIGHT };
                    nav_layer.is_open(tile).then_some(colour)
                });
                answer.summary = "Yellow is roomy and blue tight. On black it does not fit.".into();
            }
            (Overlay::Chokepoints, _) => {
                answer.gaps = chokepoints(nav_layer);
                answer.summary = format!("Chokepoints: {}.", answer.gaps.len());
            }
            (Overlay::Route, &[from, to]) => {
                let [start, goal] =
                    [from, to].map(|end| nav_layer.open_node_near(end).unwrap_or_default());
                let (nodes, field) = (nav_layer.nodes(), Field::whole(nav_layer.nodes(), goal));
                let farthest =
                    nodes.bounds().tiles().filter_map(|at| field.cost(at)).fold(1.0, f32::max);
                let cost = |tile| nodes_over(nav_layer, tile).find_map(|node| field.cost(node));
                answer.tint = tinted(&|tile| Some(Color::ramp(cost(tile)? / farthest)));
                answer.summary = "There is no way.".into();
                if nodes.connected(start, goal) {
                    let path = route(&field, nodes, start);
                    answer.summary = format!("The route is {:.1} tiles long.", path_length(&path));
                    answer.route =
                        path.into_iter().map(|node| nav_layer.node_centre(node)).collect();
                }
                answer.field = Some((field, nodes.clone()));
            }
            (Overlay::Route, _) => answer.summary = "Click a start and a goal.".into(),
        }
        answer
    }
}

impl Answer {
    pub fn wash(&self, canvas: &mut Canvas) {
        if let Some(Tint { bounds, colours }) = &self.tint {
            canvas.wash(*bounds, |tile| colours[(tile.y * bounds.width + tile.x) as usize]);
        }
    }

    pub fn paint(&self, painter: &Painter, scene: &Scene) {
        self.paint_arrows(painter, scene);
        let route: Vec<_> = self.route.iter().map(|&point| scene.to_screen(point)).collect();
        painter.line(route.clone(), Stroke::new(5.0, Color32::BLACK));
        painter.line(route, Stroke::new(3.0, Color32::WHITE));
        let visible = scene.visible();
        for gap in self.gaps.iter().filter(|gap| visible.contains(Tile::containing(gap.centre()))) {
            let ends = gap.ends.map(|end| scene.to_screen(end));
            painter.line_segment(ends, Stroke::new(3.0, Color32::MAGENTA));
            if scene.scale() >= 5.0 {
                label(painter, ends[0].lerp(ends[1], 0.5), &format!("{:.0}", gap.width()));
            }
        }
    }

    fn paint_arrows(&self, painter: &Painter, scene: &Scene) {
        const SPACING: f32 = 20.0;
        let Some((field, costs)) = &self.field else { return };
        let stride = (SPACING / scene.scale()).ceil() as i32;
        for cell in scene.visible().intersection(costs.bounds()).coarsened(stride).tiles() {
            let node = Tile::new(cell.x * stride, cell.y * stride);
            if let Some(next) = field.next(costs, node) {
                let step = (next.corner() - node.corner()).normalize() * 0.6 * SPACING;
                let (step, at) = (egui::vec2(step.x, step.y), node.corner() + self.half_size);
                let stroke = Stroke::new(1.0, Color32::from_black_alpha(170));
                painter.arrow(scene.to_screen(at) - step / 2.0, step, stroke);
            }
        }
    }
}

/// The nodes on which a body covers a tile.
fn nodes_over(nav_layer: &NavLayer, tile: Tile) -> impl Iterator<Item = Tile> {
    Area::spanning(tile.offset(1 - nav_layer.size(), 1 - nav_layer.size()), tile).tiles()
}

/// A colour for each tile of a map.
struct Tint {
    bounds: Area,
    colours: Vec<Color>,
}

impl Tint {
    fn new(bounds: Area, colour: impl Fn(Tile) -> Option<Color>) -> Self {
        let faded = |tile| colour(tile).map_or(Color::CLEAR, |colour| colour.faded(OPACITY));
        Self { bounds, colours: bounds.tiles().map(faded).collect() }
    }
}
