@tool
extends RefCounted
## Adds the normals that keep an outline closed at hard edges. They lie in CUSTOM3, in tangent space and less 0, 0, 1,
## so they follow skinning.

const DONE: StringName = &"celgraph_smoothed"
const FLOATS: int = Mesh.ARRAY_CUSTOM_RGB_FLOAT << Mesh.ARRAY_FORMAT_CUSTOM3_SHIFT

## By a mesh's instance id, so that characters with one mesh share the work.
static var _made: Dictionary[int, WeakRef] = {}


static func smoothed(mesh: Mesh) -> Mesh:
	if mesh.has_meta(DONE):
		return mesh
	var known: Mesh = _made[mesh.get_instance_id()].get_ref() if mesh.get_instance_id() in _made else null
	if known != null:
		return known
	var surfaces: Array = range(mesh.get_surface_count()).map(mesh.surface_get_arrays)
	if surfaces.any(func(arrays: Array) -> bool: return arrays[Mesh.ARRAY_NORMAL] == null or arrays[Mesh.ARRAY_TANGENT] == null):
		return mesh
	var sums: Dictionary[Vector3, Vector3] = {}
	for arrays: Array in surfaces:
		_add_normals(arrays, sums)

	var source: ArrayMesh = mesh as ArrayMesh
	var made: ArrayMesh = ArrayMesh.new()
	if source != null:
		made.blend_shape_mode = source.blend_shape_mode
		for shape: int in source.get_blend_shape_count():
			made.add_blend_shape(source.get_blend_shape_name(shape))
	for index: int in surfaces.size():
		surfaces[index][Mesh.ARRAY_CUSTOM3] = _offsets(surfaces[index], sums)
		var kept: int = Mesh.ARRAY_FLAG_USE_8_BONE_WEIGHTS | ((1 << Mesh.ARRAY_FORMAT_CUSTOM3_SHIFT) - (1 << Mesh.ARRAY_FORMAT_CUSTOM0_SHIFT))
		var flags: int = FLOATS | (source.surface_get_format(index) & kept if source else 0)
		made.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, surfaces[index], mesh.surface_get_blend_shape_arrays(index), {}, flags)
		made.surface_set_material(index, mesh.surface_get_material(index))
	made.set_meta(DONE, true)
	_made[mesh.get_instance_id()] = weakref(made)
	return made


## At each position, the normals of its triangles, weighted by their angles there.
static func _add_normals(arrays: Array, sums: Dictionary[Vector3, Vector3]) -> void:
	var positions: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	var indices: PackedInt32Array = arrays[Mesh.ARRAY_INDEX] if arrays[Mesh.ARRAY_INDEX] != null else PackedInt32Array(range(positions.size()))
	for first: int in range(0, indices.size() - 2, 3):
		for corner: int in 3:
			var here: Vector3 = positions[indices[first + corner]]
			var next: Vector3 = (positions[indices[first + (corner + 1) % 3]] - here).normalized()
			var last: Vector3 = (positions[indices[first + (corner + 2) % 3]] - here).normalized()
			# Godot's front faces are clockwise.
			sums[here] = sums.get(here, Vector3.ZERO) + last.cross(next).normalized() * next.angle_to(last)


static func _offsets(arrays: Array, sums: Dictionary[Vector3, Vector3]) -> PackedFloat32Array:
	var positions: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	var normals: PackedVector3Array = arrays[Mesh.ARRAY_NORMAL]
	var tangents: PackedFloat32Array = arrays[Mesh.ARRAY_TANGENT]
	var offsets: PackedFloat32Array = []
	for index: int in positions.size():
		var normal: Vector3 = normals[index].normalized()
		var sum: Vector3 = sums.get(positions[index], Vector3.ZERO)
		var smooth: Vector3 = normal if sum.is_zero_approx() else sum.normalized()
		var along: Vector3 = Vector3(tangents[4 * index], tangents[4 * index + 1], tangents[4 * index + 2]).slide(normal).normalized()
		offsets.append_array([smooth.dot(along), smooth.dot(normal.cross(along)) * signf(tangents[4 * index + 3]), smooth.dot(normal) - 1.0])
	return offsets
