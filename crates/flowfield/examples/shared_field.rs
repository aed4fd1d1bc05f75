//! Flow fields alone: three units share one field, which is built a little each frame.

use std::collections::BTreeSet;

use warband_flowfield::{CostMap, FlowFields, Tile};

const MAP: [&str; 9] = [
    "A.........#...................#.................",
    "..........#.......~~~~~~......#.......#.........",
    "..........#......~~~~~~~~.....#.......#.........",
    "..........#......~~~~~~~~.............#.........",
    "B.........#......~~~~~~~~.....#.......#........X",
    "..........#.......~~~~~~......#.......#.........",
    "..............................#.......#.........",
    "..........#...................#.......#.........",
    "C.........#...................#.......#.........",
];

fn main() {
    let symbol = |tile: Tile| char::from(MAP[tile.y as usize].as_bytes()[tile.x as usize]);
    let costs = CostMap::new(48, 9, |tile| match symbol(tile) {
        '#' => 0,
        '~' => 3,
        _ => 1,
    });
    let (goal, mut units) = (Tile::new(47, 4), [0, 4, 8].map(|y| Tile::new(0, y)));

    let mut fields = FlowFields::new(1 << 20);
    let id = fields.acquire(0, goal);
    let (mut trodden, mut frames) = (BTreeSet::new(), 0);
    while units != [goal; 3] {
        units.iter().for_each(|&unit| fields.cover(id, unit));
        fields.work(500, &|_map| &costs);
        let field = fields.get(id).expect("a field that is held stays");
        for unit in &mut units {
            *unit = field.next(&costs, *unit).unwrap_or(*unit);
            trodden.insert(*unit);
        }
        frames += 1;
    }
    fields.release(id);

    for y in 0..9 {
        let mark = |tile| match symbol(tile) {
            '.' | '~' if trodden.contains(&tile) => 'o',
            other => other,
        };
        println!("{}", (0..48).map(|x| mark(Tile::new(x, y))).collect::<String>());
    }
    println!("All three arrived in {frames} frames.");
}
