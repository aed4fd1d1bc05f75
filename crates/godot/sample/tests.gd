extends SceneTree
## Run by ../check, with a scenario, a number of ticks, and the hash that `warband run` gives for them.

const Ground := preload("res://ground.gd")

var _faults: int = 0
var _checks: int = 0


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	_plays_a_scenario(arguments[0], int(arguments[1]), arguments[2])
	_walks_and_fights_on_a_tile_map()
	_fills_a_multimesh()
	_refuses_nonsense()
	print("%d checks, %d faults" % [_checks, _faults])
	quit(_faults)


func _expect(found: Variant, wanted: Variant, what: String) -> void:
	_checks += 1
	if found != wanted:
		_faults += 1
		printerr("%s: %s, not %s" % [what, found, wanted])


func _steps(game: Warband, ticks: int) -> void:
	for tick: int in ticks:
		game.step()


## The sample's ground, with a row of its first tile above it at negative cells.
func _field() -> Warband:
	var game := Warband.new()
	game.terrain = Ground.new()
	game.add_child(game.terrain)
	game.terrain.set_cell(Vector2i(-3, -1), 0, Vector2i.ZERO)
	_expect(game.start(), true, "start on a tile map")
	return game


func _plays_a_scenario(path: String, ticks: int, wanted: String) -> void:
	var game := Warband.new()
	game.scenario = path
	_expect(game.start(), true, "start")
	_steps(game, 50)
	var save := game.save()
	_steps(game, 20)
	_expect(game.load(save), true, "load")
	_steps(game, ticks - game.tick())
	_expect(game.state_hash(), wanted, "hash")
	game.free()


func _walks_and_fights_on_a_tile_map() -> void:
	var game := _field()
	_expect(game.map_rect(), Rect2i(-3, -1, 83, 46), "map")
	var cells: Array[Vector2i] = [Vector2i(-3, -1), Vector2i(-2, -1), Vector2i(28, 22), Vector2i(80, 0)]
	_expect(cells.map(game.terrain_at), ["ground", "rock", "trees", ""], "terrain")

	var knights := game.spawn_squad({"knight": 4}, 1, Vector2(30, 2))
	var grunt := game.spawn_unit("grunt", 2, Vector2(70, 40))
	var heard: Array = []
	game.order_ended.connect(
		func(units: PackedInt64Array, order: String, outcome: String) -> void:
			heard.append([units.size(), order, outcome])
			if order == "move":
				_expect(game.units_in(Rect2(58, 8, 4, 4), 1).size(), 4, "over the river")
				game.attack(units, grunt)
	)
	game.unit_died.connect(
		func(unit: int, kind: String, team: int, _at: Vector2, killer: int) -> void:
			heard.append([unit, kind, team, killer in knights])
	)
	game.move_to(knights, Vector2(60, 10))
	_steps(game, 900)
	_expect(heard, [[4, "move", "Done"], [grunt, "grunt", 2, true], [4, "attack", "Done"]], "signals")
	_expect(game.unit(grunt), {}, "the dead")
	game.free()


func _fills_a_multimesh() -> void:
	var game := _field()
	var flyer := game.spawn_unit("gryphon", 2, Vector2(5.5, 7.5))
	game.spawn_squad({"footman": 4}, 1, Vector2(20, 30))
	game.highlighted = [flyer]
	var facing: Vector2 = game.unit(flyer).facing
	for format: MultiMesh.TransformFormat in [MultiMesh.TRANSFORM_2D, MultiMesh.TRANSFORM_3D]:
		var mesh := MultiMesh.new()
		mesh.transform_format = format
		mesh.use_colors = true
		mesh.use_custom_data = true
		game.fill_units(mesh)
		_expect(mesh.visible_instance_count, 5, "instances")
		game.fill_units(mesh, "gryphon")
		_expect(mesh.visible_instance_count, 1, "instances of a kind")
		_expect(mesh.get_instance_custom_data(0), Color(1, 0, 0, 1), "custom data")
		_expect(mesh.get_instance_color(0).to_html(), game.team_colors[1].to_html(), "colour")
		if format == MultiMesh.TRANSFORM_2D:
			var flat := mesh.get_instance_transform_2d(0)
			_expect([flat.origin, flat.x.normalized()], [Vector2(5.5, 7.5), facing], "in 2D")
		else:
			var solid := mesh.get_instance_transform(0)
			var forward := Vector3(facing.x, 0, facing.y)
			_expect([solid.origin, -solid.basis.z.normalized()], [Vector3(5.5, 2, 7.5), forward], "in 3D")
			_expect(solid.basis.determinant() > 0, true, "not mirrored")
	game.free()


func _refuses_nonsense() -> void:
	var game := _field()
	var reasons: Array[String] = []
	game.refused.connect(reasons.append)
	var units := game.spawn_squad({"footman": 2}, 1, Vector2(5, 5))
	var before := game.state_hash()
	_expect(game.spawn_unit("dragoon", 1, Vector2(5, 5)), -1, "an unknown kind")
	_expect(game.spawn_squad({"footman": -2}, 1, Vector2(5, 5)).size(), 0, "a count below 0")
	_expect(game.spawn_unit("footman", 64, Vector2(5, 5)), -1, "an unknown team")
	_expect(game.move_to(units, Vector2(NAN, 0)), false, "NaN")
	_expect(game.damage(-1, 5), false, "nobody")
	_expect(game.paint(Rect2i(0, 0, 2, 2), "lava"), false, "an unknown terrain")
	_expect(game.load([1, 2, 3]), false, "no save")
	game.scenario = "res://none.toml"
	_expect(game.start(), false, "no file")
	_expect([reasons.size(), "none.toml" in game.last_error], [8, true], "reasons")
	_expect(game.state_hash(), before, "nothing has changed")
	game.free()
