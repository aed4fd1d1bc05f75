//! `--picture`: a run as a PNG with every unit's trail, or as a GIF.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use warband::{Area, Game, Team, UnitId, Vec2};
use warband_view::{
    Animation, Artist, Camera, Color, Diagram, Image, Observer, Overlay, Projection,
};

use crate::failure::Failure;

const MOST_FRAMES: u32 = 200;
const MOST_TRAILS: usize = 3000;

#[derive(clap::Args, Default)]
#[group(id = "picturing")]
pub struct Options {
    /// Draw the run: a .png shows its end and the units' trails, and a .gif animates it.
    #[arg(long, value_name = "FILE")]
    pub picture: Option<PathBuf>,
    /// The tiles to show [default: the whole map].
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", requires = "picture", value_parser = parse_area)]
    picture_area: Option<Area>,
    /// The picture's longer side, in pixels [default: 1600 for a PNG, 800 for a GIF].
    #[arg(long, value_name = "N", requires = "picture", value_parser = clap::value_parser!(u16).range(16..=8192))]
    picture_size: Option<u16>,
    /// Draw the picture in the isometric view.
    #[arg(long, requires = "picture")]
    isometric: bool,
    /// Draw these over the ground: field, sectors, searches, slots, melee, ranges.
    #[arg(long, value_name = "NAME", requires = "picture", value_delimiter = ',', value_parser = parse_overlay)]
    overlay: Vec<Overlay>,
}

impl Options {
    /// The whole map, to this file.
    pub fn to_file(path: PathBuf) -> Self {
        Self { picture: Some(path), ..Self::default() }
    }
}

fn parse_overlay(name: &str) -> Result<Overlay, &'static str> {
    // Orders are drawn only for a selection, and a picture has none.
    let overlay = Overlay::named(name).filter(|&overlay| overlay != Overlay::Orders);
    overlay.ok_or("expected field, sectors, searches, slots, melee or ranges")
}

fn parse_area(text: &str) -> Result<Area, String> {
    let numbers: Result<Vec<u16>, _> =
        text.split(',').map(|number| number.trim().parse()).collect();
    match numbers.as_deref() {
        Ok(&[x, y, width @ 1..=u16::MAX, height @ 1..=u16::MAX]) => {
            Ok(Area::new(x.into(), y.into(), width.into(), height.into()))
        }
        _ => Err("expected four whole numbers, such as 0,0,64,48".into()),
    }
}

pub struct Picture {
    path: PathBuf,
    /// For a GIF: the frames so far, and the ticks from one to the next.
    film: Option<(Animation, u32)>,
    trails: BTreeMap<UnitId, (Team, Vec<Vec2>)>,
    overlays: BTreeSet<Overlay>,
    camera: Camera,
    artist: Artist,
    observer: Observer,
}

impl Picture {
    /// Checks the options, and takes in the game as it stands. `None` if no picture is wanted.
    pub fn begin(options: &Options, game: &Game, last_tick: u32) -> Result<Option<Self>, Failure> {
        let Some(path) = &options.picture else { return Ok(None) };
        let refuse = |cause| Err(Failure::of_file(path)(cause));
        let is_film = match path.extension().map(|ending| ending.to_ascii_lowercase()) {
            Some(ending) if ending == "png" || ending == "gif" => ending == "gif",
            _ => return refuse("a picture's name must end in .png or .gif"),
        };
        let map = game.world().map().bounds();
        let area = options.picture_area.map_or(map, |area| area.intersection(map));
        if area.is_empty() {
            return refuse("--picture-area lies outside the map");
        }
        let side = f32::from(options.picture_size.unwrap_or(if is_film { 800 } else { 1600 }));
        let tiles = Vec2::new(area.width as f32, area.height as f32);
        let shape =
            if options.isometric { Vec2::new(1.0, 0.55) } else { tiles / tiles.max_element() };
        let mut camera = Camera::new((shape * side).round().max(Vec2::ONE));
        if options.isometric {
            camera.projection = Projection::Isometric;
        }
        camera.fit(area);
        let ticks = last_tick.saturating_sub(game.tick().number());
        let every = ticks.div_ceil(MOST_FRAMES).max(game.world().settings().ticks(0.1));
        let film = is_film.then(|| Animation::new([camera.size.x as u16, camera.size.y as u16]));
        let film = film.transpose().map_err(Failure::of_file(path))?.map(|film| (film, every));
        let (trails, artist, observer) = Default::default();
        let overlays = options.overlay.iter().copied().collect();
        let mut picture =
            Self { path: path.clone(), film, trails, overlays, camera, artist, observer };
        picture.note_step(game).map(|()| Some(picture))
    }

    pub fn note_step(&mut self, game: &Game) -> Result<(), Failure> {
        self.observer.note_step(game);
        match self.film {
            Some((_, every)) if game.tick().number().is_multiple_of(every) => {
                let image = self.draw(game);
                let added = self.film.iter_mut().try_for_each(|(film, _)| film.push(&image, 10));
                return added.map_err(Failure::of_file(&self.path));
            }
            Some(_) => {}
            None => self.extend_trails(game),
        }
        Ok(())
    }

    pub fn finish(mut self, game: &Game) -> Result<(), Failure> {
        let image = self.draw(game);
        let bytes = match self.film {
            Some((mut film, _)) => film.push(&image, 50).and_then(|()| film.finish()),
            None => image.to_png(),
        };
        let written = bytes.and_then(|bytes| warband_save::write_atomically(&self.path, &bytes));
        written.map_err(Failure::of_file(&self.path))
    }

    fn extend_trails(&mut self, game: &Game) {
        let every = game.world().unit_count().div_ceil(MOST_TRAILS).next_power_of_two() as u64;
        for unit in game.world().units().filter(|unit| unit.id().number().is_multiple_of(every)) {
            let (_, trail) = self.trails.entry(unit.id()).or_insert((unit.team(), Vec::new()));
            let is_far = |last: &Vec2| last.distance(unit.position()) * self.camera.zoom > 5.0;
            if trail.last().is_none_or(is_far) {
                trail.push(unit.position());
            }
        }
    }

    fn draw(&mut self, game: &Game) -> Image {
        let mut canvas = self.artist.canvas(self.camera);
        canvas.scene(&self.observer.scene(game), 1.0, |canvas| {
            for (team, trail) in self.trails.values() {
                let color = Color::of_team(*team).mixed(Color::WHITE, 0.55).faded(0.22);
                canvas.line(trail.iter().copied(), 1.2, color);
            }
            canvas.diagram(&Diagram::of(game, &self.overlays, &[], &self.camera));
        });
        canvas.into_image()
    }
}
