extends Node2D
## Drag to select, right-click to attack-move or attack, and hold Shift to queue.
## This node is scaled by a tile's side, so its own coordinates are the game's.

const PLAYER: int = 1
const ENEMY: int = 2

var _drag_from: Vector2 = Vector2.INF
var _fallen: Dictionary = {PLAYER: 0, ENEMY: 0}

@onready var _game: Warband = $Warband
@onready var _units: MultiMeshInstance2D = $Units
@onready var _shots: MultiMeshInstance2D = $Shots
@onready var _status: Label = $Hud/Status


func _ready() -> void:
	_game.unit_died.connect(_on_unit_died)
	for y: float in [12.0, 32.0]:
		_game.spawn_squad({"footman": 50, "archer": 30}, PLAYER, Vector2(16, y))
		_game.spawn_squad({"grunt": 40, "archer": 20}, ENEMY, Vector2(64, y))
	_game.spawn_squad({"knight": 20}, PLAYER, Vector2(8, 22))
	_game.spawn_unit("juggernaut", ENEMY, Vector2(58, 22))


func _process(_delta: float) -> void:
	_game.fill_units(_units.multimesh)
	_game.fill_projectiles(_shots.multimesh)
	var figures: Array = [_game.highlighted.size(), _fallen[ENEMY], _fallen[PLAYER]]
	_status.text = "Drag to select, right-click to order.   Selected %d   Slain %d   Lost %d" % figures
	queue_redraw()


func _draw() -> void:
	if _drag_from.is_finite():
		draw_rect(_dragged(), Color.WHITE, false)


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click == null:
		return
	var at: Vector2 = get_local_mouse_position()
	if click.button_index == MOUSE_BUTTON_LEFT and click.pressed:
		_drag_from = at
	elif click.button_index == MOUSE_BUTTON_LEFT and _drag_from.is_finite():
		_game.highlighted = _game.units_in(_dragged(), PLAYER)
		_drag_from = Vector2.INF
	elif click.button_index == MOUSE_BUTTON_RIGHT and click.pressed:
		var enemies: PackedInt64Array = _game.units_in(Rect2(at, Vector2.ZERO), ENEMY)
		if enemies.is_empty():
			_game.attack_move(_game.highlighted, at, click.shift_pressed)
		else:
			_game.attack(_game.highlighted, enemies[0], click.shift_pressed)


func _dragged() -> Rect2:
	return Rect2(_drag_from, get_local_mouse_position() - _drag_from).abs()


func _on_unit_died(_unit: int, _kind: String, team: int, _at: Vector2, _killer: int) -> void:
	_fallen[team] += 1
