//! A picture of a scenario's start, drawn as the game draws it.

use glam::Vec2;
use warband_scenario::Scenario;
use warband_view::{Artist, Camera, Color, Figure, Image};

use crate::{Error, Result, Survey};

/// The most pixels along either side of a picture.
const LONGEST_SIDE: f32 = 8192.0;

/// Draws the terrain, the squads and the spawners with `scale` pixels a tile. Without a scale the
/// picture is at most about 1,600 pixels across, but has at least a pixel a tile.
pub fn render(scenario: &Scenario, scale: Option<f32>) -> Result<Image> {
    let tiles = Vec2::new(scenario.map.width() as f32, scenario.map.height() as f32);
    let zoom = scale.unwrap_or((1600.0 / tiles.max_element()).floor().clamp(1.0, 32.0));
    let largest = (LONGEST_SIDE / tiles.max_element()).floor().min(Camera::MAX_ZOOM);
    if !(Camera::MIN_ZOOM..=largest).contains(&zoom) {
        let least = Camera::MIN_ZOOM;
        return Err(Error::refused(format!("the scale for this map is from {least} to {largest}")));
    }
    let survey = Survey::new(scenario)?;
    let mut artist = Artist::default();
    let camera = Camera::new((tiles * zoom).ceil());
    let mut canvas = artist.canvas(Camera { centre: tiles / 2.0, zoom, ..camera });
    canvas.ground(&scenario.map);
    for spawner in &scenario.spawners {
        let (at, colour) = (spawner.squad.placement.centre(), Color::of_team(spawner.squad.team));
        canvas.disc(at, 1.5, colour.faded(0.4));
        canvas.circle(at, 1.5, 2.0, colour);
    }
    canvas.figures(&scenario.map, figures(&survey));
    Ok(canvas.into_image())
}

pub(crate) fn figures(survey: &Survey) -> impl Iterator<Item = Figure> {
    survey.world.view().units().map(|unit| Figure::of_unit(survey.world.rules(), unit))
}
