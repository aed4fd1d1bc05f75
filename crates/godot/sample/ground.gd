extends TileMapLayer
## Stands in for a layer that you paint in the editor, so that the sample needs no picture.
## Its tile set has the custom data layer "terrain", which is all that Warband reads.

const SIDE: int = 16
const COLORS: Dictionary = {
	"ground": Color("4f7040"),
	"water": Color("33608f"),
	"trees": Color("25452a"),
}


func _init() -> void:
	var image := Image.create_empty(SIDE * COLORS.size(), SIDE, false, Image.FORMAT_RGB8)
	for nth: int in COLORS.size():
		image.fill_rect(Rect2i(nth * SIDE, 0, SIDE, SIDE), COLORS.values()[nth] as Color)
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(image)
	tile_set = TileSet.new()
	tile_set.add_custom_data_layer()
	tile_set.set_custom_data_layer_name(0, "terrain")
	tile_set.set_custom_data_layer_type(0, TYPE_STRING)
	tile_set.add_source(atlas)
	for nth: int in COLORS.size():
		atlas.create_tile(Vector2i(nth, 0))
		atlas.get_tile_data(Vector2i(nth, 0), 0).set_custom_data("terrain", COLORS.keys()[nth])
	for y: int in 45:
		for x: int in 80:
			set_cell(Vector2i(x, y), 0, Vector2i(COLORS.keys().find(_terrain(x, y)), 0))


## A river with two fords, and two woods.
func _terrain(x: int, y: int) -> String:
	if absf(x - 40 - 3 * sin(y / 6.0)) < 2 and absi(absi(y - 22) - 10) > 3:
		return "water"
	var cell := Vector2(x, y)
	var is_wood: bool = minf(cell.distance_to(Vector2(28, 22)), cell.distance_to(Vector2(52, 3))) < 4.5
	return "trees" if is_wood else "ground"
