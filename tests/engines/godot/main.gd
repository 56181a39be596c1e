extends Node
## Draws each look of job.json, and prints the pictures.


## Stands in for the editor's import of a PNG.
class Pictures extends ResourceFormatLoader:
	func _get_recognized_extensions() -> PackedStringArray:
		return ["png"]

	func _handles_type(type: StringName) -> bool:
		return type == &"Texture2D"

	func _get_resource_type(path: String) -> String:
		return "ImageTexture" if path.ends_with(".png") else ""

	func _load(path: String, _original: String, _threads: bool, _cache: int) -> Variant:
		var image: Image = Image.new()
		var settings: ConfigFile = ConfigFile.new()
		image.load_png_from_buffer(FileAccess.get_file_as_bytes(path))
		settings.load(path + ".imported")
		if settings.get_value("params", "mipmaps/generate", true):
			image.generate_mipmaps()
		return ImageTexture.create_from_image(image)


func _ready() -> void:
	ResourceLoader.add_resource_format_loader(Pictures.new(), true)
	var job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://job.json"))
	var mesh: ArrayMesh = figure(job.mesh)
	# While this is held, later models share it.
	var smoothed: Mesh
	for look: Dictionary in job.looks:
		print("LOOK ", look.name)
		var material: ShaderMaterial = load("res://export/%s.tres" % look.name)
		for case_name: String in look.cases if material else []:
			var described: Dictionary = job.cases[case_name]
			var worn: ShaderMaterial = material.duplicate() if described.is_changed else material
			if described.is_changed:
				worn.set_shader_parameter(first_color(worn), color(look.change.color))
			var viewport: SubViewport = stage(described)
			var instance: MeshInstance3D = add_model(viewport, mesh, vector(job.mesh.head), described, worn)
			smoothed = instance.mesh
			await RenderingServer.frame_post_draw
			await RenderingServer.frame_post_draw
			print("PICTURE ", case_name, " ", Marshalls.raw_to_base64(viewport.get_texture().get_image().save_png_to_buffer()))
			viewport.free()
	print("END")
	if not OS.has_feature("web"):
		get_tree().quit()


func first_color(material: ShaderMaterial) -> String:
	var is_color: Callable = func(uniform: Dictionary) -> bool: return uniform.type == TYPE_COLOR and not "_color_" in uniform.name
	return material.shader.get_shader_uniform_list().filter(is_color)[0].name


func vector(list: Array) -> Vector3:
	return Vector3(list[0], list[1], list[2])


func rotation(list: Array) -> Quaternion:
	return Quaternion(list[0], list[1], list[2], list[3])


func color(linear: Array) -> Color:
	return Color(linear[0], linear[1], linear[2]).linear_to_srgb()


func figure(lists: Dictionary) -> ArrayMesh:
	var bytes: Callable = func(name: String) -> PackedByteArray: return PackedFloat32Array(lists[name]).to_byte_array()
	var indices: PackedInt32Array = PackedInt32Array(lists.indices)
	# Godot's front faces are clockwise.
	for first: int in range(0, indices.size(), 3):
		indices[first + 1] = int(lists.indices[first + 2])
		indices[first + 2] = int(lists.indices[first + 1])
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = bytes.call("positions").to_vector3_array()
	arrays[Mesh.ARRAY_NORMAL] = bytes.call("normals").to_vector3_array()
	arrays[Mesh.ARRAY_TANGENT] = PackedFloat32Array(lists.tangents)
	arrays[Mesh.ARRAY_TEX_UV] = bytes.call("uvs").to_vector2_array()
	arrays[Mesh.ARRAY_COLOR] = bytes.call("colors").to_color_array()
	arrays[Mesh.ARRAY_WEIGHTS] = PackedFloat32Array(lists.weights)
	arrays[Mesh.ARRAY_BONES] = PackedInt32Array(range(lists.weights.size()).map(func(at: int) -> int: return int(at % 4 == 1)))
	arrays[Mesh.ARRAY_INDEX] = indices
	var mesh: ArrayMesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return mesh


func stage(described: Dictionary) -> SubViewport:
	var viewport: SubViewport = SubViewport.new()
	viewport.size = Vector2i.ONE * int(described.size)
	viewport.own_world_3d = true
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	add_child(viewport)

	var camera: Camera3D = Camera3D.new()
	camera.set_perspective(described.camera.degrees, described.camera.near, described.camera.far)
	camera.transform = Transform3D(Basis(rotation(described.camera.rotation)), vector(described.camera.position))
	var sky: ProceduralSkyMaterial = ProceduralSkyMaterial.new()
	sky.sky_top_color = color(described.sky)
	sky.ground_bottom_color = color(described.ground)
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = color(described.background)
	camera.environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	camera.environment.sky = Sky.new()
	camera.environment.sky.sky_material = sky
	viewport.add_child(camera)

	for given: Dictionary in described.lights:
		var light: Light3D = DirectionalLight3D.new() if given.position == null else OmniLight3D.new()
		light.light_color = color(given.color)
		light.light_energy = given.intensity
		if light is OmniLight3D:
			light.position = vector(given.position)
			light.omni_range = 100.0
			light.omni_attenuation = 0.0
		else:
			light.basis = Basis.looking_at(-vector(given.direction))
			light.shadow_enabled = described.shadows
			light.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
			light.directional_shadow_max_distance = 8.0
			light.directional_shadow_fade_start = 1.0
		viewport.add_child(light)
	return viewport


func add_model(viewport: SubViewport, mesh: ArrayMesh, head: Vector3, described: Dictionary, look: ShaderMaterial) -> MeshInstance3D:
	var model: Node3D = Node3D.new()
	model.scale.x = described.scale_x
	var skeleton: Skeleton3D = Skeleton3D.new()
	skeleton.add_bone("Root")
	skeleton.add_bone("Head")
	skeleton.set_bone_parent(1, 0)
	skeleton.set_bone_rest(1, Transform3D(Basis(), head))
	skeleton.reset_bone_poses()
	skeleton.set_bone_pose_rotation(1, rotation(described.head_rotation))
	var instance: MeshInstance3D = MeshInstance3D.new()
	instance.mesh = mesh
	instance.skeleton = ^".."
	instance.skin = skeleton.create_skin_from_rest_transforms()
	var own: StandardMaterial3D = StandardMaterial3D.new()
	own.albedo_texture = load("res://paint.png") if described.is_textured else null
	instance.set_surface_override_material(0, own)
	var character: Node = load("res://export/celgraph/celgraph_character.gd").new()
	character.look = look
	character.seconds = described.seconds
	skeleton.add_child(instance)
	model.add_child(skeleton)
	model.add_child(character)
	viewport.add_child(model)
	return instance
