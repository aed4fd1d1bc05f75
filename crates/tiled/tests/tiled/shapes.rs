//! Which tiles a shape takes.

use glam::DVec2;
use warband_grid::{Terrain, Tile};

use crate::{map, objects, read, rows};

fn walls(shapes: &str) -> String {
    map("", &objects("name='Walls'", shapes))
}

#[test]
fn a_polyline_is_a_line_and_a_polygon_is_filled() {
    let points = "points='2,2 2,28 38,28 38,2'";
    assert_eq!(
        rows(&walls(&format!("<object><polyline {points}/></object>")), ""),
        "@..@ @..@ @@@@"
    );
    assert_eq!(
        rows(&walls(&format!("<object><polygon {points}/></object>")), ""),
        "@@@@ @@@@ @@@@"
    );
}

#[test]
fn each_shape_takes_the_tiles_that_it_is_seen_on() {
    for (shape, expected) in [
        ("<object y='10' width='40' height='2'/>", ".... @@@@ ...."),
        ("<object x='18' width='3' height='30'/>", ".@.. .@.. .@.."),
        ("<object x='21' y='1' width='2' height='2'/>", "..@. .... ...."),
        ("<object x='31' y='21'><point/></object>", ".... .... ...@"),
        ("<object x='20' width='30' height='4' rotation='90'/>", ".@.. .@.. .@.."),
        ("<object width='40' height='26'><ellipse/></object>", "@@@@ @@@@ .@@."),
        ("<object width='40' height='28'><capsule/></object>", "@@@@ @@@@ .@@."),
        ("<object x='5' y='15'><polyline points='0,0 20,0'/></object>", ".... @@@. ...."),
        ("<object x='-9e8' y='20' width='1e9' height='10'/>", ".... .... @@@@"),
    ] {
        assert_eq!(rows(&walls(shape), ""), expected, "{shape}");
    }
}

#[test]
fn walls_that_are_drawn_a_little_large_leave_their_door_open() {
    let sloppy =
        "<object y='9' width='12' height='13'/><object x='18' y='8' width='23' height='13'/>";
    assert_eq!(rows(&walls(sloppy), ""), ".... @.@@ ....");
}

#[test]
fn a_text_is_no_wall() {
    read(&walls("<object width='40' height='20'><text>to do</text></object>"), "")
        .assert_rows(".... .... ....")
        .assert_note("left out a text on the layer `Walls`");
}

#[test]
fn a_shape_beyond_the_edge_is_reported() {
    read(&walls("<object x='50' width='10' height='10'/>"), "")
        .assert_rows(".... .... ....")
        .assert_note("left out 1 of `Walls`'s tiles or shapes, outside the map");
}

#[test]
fn slanted_maps_measure_shapes_along_their_axes_and_turn_them_on_the_screen() {
    let slanted = |attributes: &str, layer: &str, shape| {
        let walls = objects(&format!("name='Walls' {layer}"), shape);
        let size = "width='4' height='3' tilewidth='20' tileheight='10'";
        rows(&format!("<map {size} {attributes}>{walls}</map>"), "")
    };
    let (isometric, bar) = ("orientation='isometric'", "<object width='20' height='10'/>");
    assert_eq!(slanted(isometric, "", bar), "@@.. .... ....");
    assert_eq!(slanted(isometric, "offsety='10'", bar), ".... .@@. ....");
    // 20 pixels down the screen are two tiles along each axis; 20 to the left, one along each.
    let turned = "<object x='25' y='5' rotation='90'><polyline points='0,0 20,20'/></object>";
    assert_eq!(slanted(isometric, "", turned), "..@. .@.. ....");
    let oblique = "orientation='oblique' skewx='20'";
    assert_eq!(slanted(oblique, "offsetx='20' offsety='10'", bar), ".... @... ....");
}

/// Each ring is made of separate walls, which meet only at their ends.
#[test]
fn no_ring_of_walls_leaks_however_thin_they_are() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..400 {
        let corners = [[1, 1], [9, 1], [9, 9], [1, 9]].map(|corner| {
            // Corners on the centres and the edges of tiles are the hard ones.
            let jitter = |random: &mut fastrand::Rng| match round % 2 {
                0 => f64::from(random.u8(0..5)) * 5.0,
                _ => random.f64() * 20.0,
            };
            DVec2::from(corner.map(|tiles| f64::from(tiles * 10) + jitter(&mut random)))
        });
        let thickness = [0.0, 0.01, 3.0, 10.0][random.usize(0..4)];
        let wall = |side: usize| {
            let (DVec2 { x, y }, along) = (corners[side], corners[(side + 1) % 4] - corners[side]);
            if thickness == 0.0 {
                let line = format!("<polyline points='0,0 {},{}'/>", along.x, along.y);
                return format!("<object x='{x}' y='{y}'>{line}</object>");
            }
            let size = format!("width='{}' height='{thickness}'", along.length());
            format!("<object x='{x}' y='{y}' {size} rotation='{}'/>", along.to_angle().to_degrees())
        };
        let ring = objects("name='Walls'", &(0..4).map(wall).collect::<String>());
        let text =
            format!("<map width='13' height='13' tilewidth='10' tileheight='10'>{ring}</map>");
        let terrain = read(&text, "").0.scenario.map;

        let (mut reached, mut next) = (Vec::new(), vec![Tile::new(6, 6)]);
        while let Some(tile) = next.pop() {
            if terrain.get(tile).expect(&text) == Terrain::GROUND && !reached.contains(&tile) {
                reached.push(tile);
                next.extend([(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| tile.offset(x, y)));
            }
        }
        assert!(reached.len() >= 16, "{text}");
    }
}
