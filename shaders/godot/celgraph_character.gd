@tool
class_name CelgraphCharacter
extends Node
## Feeds the celgraph materials of its parent the scene's lights and the head's axes, and smooths their outlines.

const Lights := preload("celgraph_lights.gd")
const Outline := preload("celgraph_outline.gd")
const MAP_OF_SLOT: Dictionary[String, String] = {
	"base_color": "albedo_texture", "normal": "normal_texture", "emission": "emission_texture"
}

## If set, every surface is drawn in it, and keeps its own colour and textures. The scene itself is not changed.
@export var look: ShaderMaterial:
	set(value):
		look = value
		if is_node_ready():
			refresh()
## If empty, it is the bone whose name ends in "head".
@export var head_bone: String = ""
## Has the key light cast from back faces, which keeps a body out of its own shadow.
@export var casts_from_back_faces: bool = true
## The time that looks see. Below 0, it is the engine's.
@export var seconds: float = -1.0

var _meshes: Array[MeshInstance3D] = []
## For each material that is drawn, the one whose parameters it follows, and the values that it keeps instead.
var _followers: Array[Dictionary] = []
var _skeleton: Skeleton3D
var _head: int = -1
var _lights: Lights


func _ready() -> void:
	refresh()


func _enter_tree() -> void:
	_lights = Lights.new(get_tree())
	# After animations and whatever else moves lights.
	RenderingServer.frame_pre_draw.connect(_feed)


func _exit_tree() -> void:
	RenderingServer.frame_pre_draw.disconnect(_feed)


## Call this after adding meshes to the model, or after changing their materials.
func refresh() -> void:
	for mesh: MeshInstance3D in _meshes.filter(is_instance_valid):
		for surface: int in mesh.get_surface_override_material_count():
			var own: Material = mesh.get_surface_override_material(surface)
			RenderingServer.instance_set_surface_override_material(mesh.get_instance(), surface, own.get_rid() if own else RID())
	var model: Node = get_parent()
	var found: Array = [model] + Array(model.find_children("*", "MeshInstance3D", true, false))
	_meshes.assign(found.filter(func(node: Node) -> bool: return node is MeshInstance3D and node.mesh != null))
	_followers.clear()
	for mesh: MeshInstance3D in _meshes:
		_dress(mesh)
	for skeleton: Skeleton3D in model.find_children("*", "Skeleton3D", true, false):
		for bone: int in skeleton.get_bone_count():
			var bone_name: String = skeleton.get_bone_name(bone)
			if bone_name == head_bone or (head_bone.is_empty() and bone_name.to_lower().ends_with("head")):
				_skeleton = skeleton
				_head = bone


func _dress(mesh: MeshInstance3D) -> void:
	var surfaces: Array = range(mesh.mesh.get_surface_count())
	if look == null and not surfaces.any(func(surface: int) -> bool: return _is_look(mesh.get_active_material(surface))):
		return
	# In the editor, a new mesh would be saved with the scene.
	if not Engine.is_editor_hint():
		var overrides: Array = surfaces.map(mesh.get_surface_override_material)
		mesh.mesh = Outline.smoothed(mesh.mesh)
		for surface: int in surfaces:
			mesh.set_surface_override_material(surface, overrides[surface])
	for surface: int in surfaces:
		var own: Material = mesh.get_active_material(surface)
		if _is_look(own):
			_follow(own, own, {})
		elif look != null:
			var copy: ShaderMaterial = _copy_of(look)
			_follow(copy, look, _values_from(own as BaseMaterial3D))
			RenderingServer.instance_set_surface_override_material(mesh.get_instance(), surface, copy.get_rid())

	var box: AABB = mesh.mesh.get_aabb()
	for other: MeshInstance3D in _meshes:
		box = box.merge(mesh.global_transform.affine_inverse() * other.global_transform * other.mesh.get_aabb())
	RenderingServer.instance_geometry_set_shader_parameter(mesh.get_instance(), "celgraph_low", box.position)
	RenderingServer.instance_geometry_set_shader_parameter(mesh.get_instance(), "celgraph_high", box.end)


static func _is_look(material: Material) -> bool:
	return material is ShaderMaterial and material.has_meta("celgraph_slots")


static func _copy_of(material: ShaderMaterial) -> ShaderMaterial:
	var copy: ShaderMaterial = material.duplicate()
	if material.next_pass is ShaderMaterial:
		copy.next_pass = _copy_of(material.next_pass)
	return copy


func _values_from(own: BaseMaterial3D) -> Dictionary:
	if own == null:
		return {}
	var values: Dictionary = {"celgraph_color": own.albedo_color}
	var slots: Dictionary = look.get_meta("celgraph_slots", {})
	for uniform: String in slots:
		var map: Texture2D = own.get(MAP_OF_SLOT[slots[uniform]]) if slots[uniform] in MAP_OF_SLOT else null
		if map != null:
			values[uniform] = map.get_rid()
	return values


func _follow(first: ShaderMaterial, leader: ShaderMaterial, own_values: Dictionary) -> void:
	_add_globals(leader.get_meta("celgraph_globals", {}))
	var names: Array = leader.shader.get_shader_uniform_list().map(func(uniform: Dictionary) -> String: return uniform.name)
	names = names.filter(func(uniform: String) -> bool: return uniform == "celgraph_color" or not uniform.begins_with("celgraph_"))
	var material: Material = first
	while material is ShaderMaterial:
		_followers.append({"material": material, "leader": leader, "names": names, "own": own_values, "sent": {}})
		material = material.next_pass


static func _add_globals(colors: Dictionary) -> void:
	for global: String in colors:
		var setting: String = "shader_globals/" + global
		if not ProjectSettings.has_setting(setting):
			ProjectSettings.set_setting(setting, {"type": "color", "value": colors[global]})
			RenderingServer.global_shader_parameter_add(global, RenderingServer.GLOBAL_VAR_TYPE_COLOR, colors[global])
			if Engine.is_editor_hint():
				ProjectSettings.save()


## Values go straight to the server, so that none of them is saved with a material.
func _feed() -> void:
	if _meshes.is_empty() or not is_instance_valid(_meshes[0]) or not _meshes[0].is_inside_tree():
		return
	var of_scene: Dictionary = _lights.values_for(_meshes[0], casts_from_back_faces)
	of_scene["celgraph_seconds"] = seconds
	for follower: Dictionary in _followers:
		var values: Dictionary = of_scene.merged(follower.own)
		if follower.material != follower.leader:
			for uniform: String in follower.names:
				var value: Variant = follower.leader.get_shader_parameter(uniform)
				values.get_or_add(uniform, value.get_rid() if value is Texture2D else value)
		for uniform: String in values:
			if not is_same(follower.sent.get(uniform), values[uniform]):
				RenderingServer.material_set_param(follower.material.get_rid(), uniform, values[uniform])
		follower.sent = values

	if is_instance_valid(_skeleton):
		var head: Transform3D = _skeleton.global_transform * _skeleton.get_bone_global_pose(_head)
		var turn: Basis = head.basis * _skeleton.get_bone_global_rest(_head).basis.inverse()
		for mesh: MeshInstance3D in _meshes.filter(is_instance_valid):
			RenderingServer.instance_geometry_set_shader_parameter(mesh.get_instance(), "celgraph_head_forward", turn.z)
			RenderingServer.instance_geometry_set_shader_parameter(mesh.get_instance(), "celgraph_head_up", turn.y)
			RenderingServer.instance_geometry_set_shader_parameter(mesh.get_instance(), "celgraph_head_position", head.origin)
