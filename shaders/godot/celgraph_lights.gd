@tool
extends RefCounted
## Keeps track of a tree's lights, and gives those that reach a mesh as a look's uniforms.

const MOST_LIGHTS: int = 8

var _lights: Array[Light3D] = []


func _init(tree: SceneTree) -> void:
	_lights.assign(tree.root.find_children("*", "Light3D", true, false))
	tree.node_added.connect(_on_added)
	tree.node_removed.connect(_on_removed)


func _on_added(node: Node) -> void:
	if node is Light3D and node not in _lights:
		_lights.append(node)


func _on_removed(node: Node) -> void:
	if node is Light3D:
		_lights.erase(node)


func values_for(mesh: MeshInstance3D, casts_from_back_faces: bool) -> Dictionary:
	var shining: Array = _lights.filter(func(light: Light3D) -> bool: return _reaches(light, mesh))
	shining.sort_custom(func(a: Light3D, b: Light3D) -> bool: return _rank(a, mesh) < _rank(b, mesh))
	shining = shining.slice(0, MOST_LIGHTS)
	if casts_from_back_faces and not shining.is_empty() and shining[0] is DirectionalLight3D and not shining[0].shadow_reverse_cull_face:
		shining[0].shadow_reverse_cull_face = true

	var numbers: PackedFloat32Array = []
	for light: Light3D in shining:
		numbers.append_array(_describe(light))
	numbers.resize(16 * MOST_LIGHTS)
	var ambient: Array[Vector3] = _ambient(mesh)
	return {"celgraph_light_count": shining.size(), "celgraph_lights": numbers, "celgraph_sky": ambient[0], "celgraph_ground": ambient[1]}


static func _reaches(light: Light3D, mesh: MeshInstance3D) -> bool:
	if light is DirectionalLight3D and light.sky_mode == DirectionalLight3D.SKY_MODE_SKY_ONLY:
		return false
	return light.is_inside_tree() and light.is_visible_in_tree() and light.get_world_3d() == mesh.get_world_3d() and light.light_cull_mask & mesh.layers != 0


## Suns with shadows, other suns, and then lamps from the nearest.
static func _rank(light: Light3D, mesh: MeshInstance3D) -> float:
	if light is DirectionalLight3D:
		return -2.0 if light.shadow_enabled else -1.0
	return light.global_position.distance_to(mesh.global_position)


static func _describe(light: Light3D) -> PackedFloat32Array:
	var towards: Vector3 = light.global_basis.z.normalized()
	var color: Vector3 = _linear(light.light_color, light.light_energy)
	var place: Vector3 = light.global_position
	var cone: Vector2 = Vector2.ZERO
	if light is SpotLight3D:
		cone = Vector2(cos(deg_to_rad(light.spot_angle)), cos(deg_to_rad(0.8 * light.spot_angle)))
	var is_lamp: bool = light is not DirectionalLight3D
	return [
		towards.x, towards.y, towards.z, float(is_lamp),
		color.x, color.y, color.z, light.get_param(Light3D.PARAM_RANGE) if is_lamp else 0.0,
		place.x, place.y, place.z, light.get_param(Light3D.PARAM_ATTENUATION),
		cone.x, cone.y, 0.0, 0.0,
	]


## From above and from below.
static func _ambient(mesh: MeshInstance3D) -> Array[Vector3]:
	var camera: Camera3D = mesh.get_viewport().get_camera_3d()
	var environment: Environment = camera.environment if camera and camera.environment else mesh.get_world_3d().environment
	if environment == null or environment.ambient_light_source == Environment.AMBIENT_SOURCE_DISABLED:
		return [Vector3.ZERO, Vector3.ZERO]
	var sky: ProceduralSkyMaterial = environment.sky.sky_material as ProceduralSkyMaterial if environment.sky else null
	if sky != null and environment.ambient_light_source != Environment.AMBIENT_SOURCE_COLOR:
		return [_linear(sky.sky_top_color, sky.sky_energy_multiplier), _linear(sky.ground_bottom_color, sky.ground_energy_multiplier)]
	var even: Vector3 = _linear(environment.ambient_light_color, environment.ambient_light_energy)
	return [even, even]


static func _linear(color: Color, energy: float) -> Vector3:
	var linear: Color = color.srgb_to_linear()
	return Vector3(linear.r, linear.g, linear.b) * energy
