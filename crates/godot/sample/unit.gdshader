// A disc in its team's colour with a mark at the front. It darkens as it is hurt, and has a white rim
// while it is selected.
shader_type canvas_item;

varying vec4 unit;

void vertex() {
	unit = INSTANCE_CUSTOM;
}

void fragment() {
	float edge = 2.0 * distance(UV, vec2(0.5));
	vec3 body = COLOR.rgb * mix(0.35, 1.0, unit.r);
	body = distance(UV, vec2(0.72, 0.5)) < 0.13 ? vec3(1.0) : body;
	COLOR = vec4(edge > 0.78 ? vec3(unit.a) : body, 1.0 - smoothstep(0.92, 1.0, edge));
}
