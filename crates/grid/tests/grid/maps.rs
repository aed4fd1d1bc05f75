//! Making a map.

use warband_grid::{Terrain, Tile, TileMap};

#[test]
fn rows_make_a_map_or_say_what_is_wrong() {
    let map = TileMap::from_rows("\r\n  ..W\r\n  T..\r\n").unwrap();
    assert_eq!((map.width(), map.height()), (3, 2));
    assert_eq!(map.get(Tile::new(2, 0)), Some(Terrain::WATER));

    let fault = |text: &str| TileMap::from_rows(text).unwrap_err().to_string();
    assert_eq!(fault("... .. ..."), "row 2: it has 2 tiles, and the first has 3");
    assert!(fault("... ... .é.").starts_with("row 3: "));
    assert!(fault(" ").ends_with("not 0 x 0"));
    assert!(fault(&".".repeat(4097)).ends_with("from 1 to 4096 tiles a side, not 4097 x 1"));
}
