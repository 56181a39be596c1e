"""Builds the files in this folder: blender --background --factory-startup --python make.py

A rigged, vertex-painted figure as FBX and GLB, a second FBX with only a clip, a cage to subdivide, and
expected.json: where Blender itself puts their vertices, in celgraph's axes.
"""

import json
import math
from pathlib import Path

import bpy
import numpy
from mathutils import Vector

# The glTF exporter of Blender 3.4 uses this alias, which numpy 1.24 dropped.
numpy.bool = bool

HERE: Path = Path(__file__).parent
Point = tuple[float, float, float]

# Name, head, tail and parent. The figure faces -Y.
BONES: list[tuple[str, Point, Point, str | None]] = [
    ("Hips", (0, 0, 0.5), (0, 0, 0.9), None),
    ("Spine", (0, 0, 0.9), (0, 0, 1.3), "Hips"),
    ("Head", (0, 0, 1.3), (0, 0, 1.8), "Spine"),
    ("Arm.L", (0.25, 0, 1.15), (0.9, 0, 1.15), "Spine"),
]
# Centre, half size, bone and material.
BOXES: list[tuple[Point, Point, str, int]] = [
    ((0, 0, 0.9), (0.24, 0.16, 0.38), "Spine", 1),
    ((0, 0, 1.58), (0.28, 0.26, 0.26), "Head", 0),
    ((0, -0.31, 1.52), (0.04, 0.06, 0.04), "Head", 0),
    ((0.58, 0, 1.15), (0.32, 0.07, 0.07), "Arm.L", 0),
    ((-0.33, 0, 0.92), (0.07, 0.07, 0.3), "Spine", 0),
    ((0.12, 0, 0.25), (0.09, 0.1, 0.25), "Hips", 1),
    ((-0.12, 0, 0.25), (0.09, 0.1, 0.25), "Hips", 1),
]
SIDES: list[tuple[int, int, int, int]] = [(0, 2, 3, 1), (4, 5, 7, 6), (0, 1, 5, 4), (2, 6, 7, 3), (0, 4, 6, 2), (1, 3, 7, 5)]


def add_object(name: str, data: bpy.types.ID) -> bpy.types.Object:
    added = bpy.data.objects.new(name, data)
    bpy.context.collection.objects.link(added)
    return added


def make_rig() -> bpy.types.Object:
    rig = add_object("Armature", bpy.data.armatures.new("Armature"))
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    for name, head, tail, parent in BONES:
        bone = rig.data.edit_bones.new(name)
        bone.head, bone.tail = head, tail
        bone.parent = rig.data.edit_bones[parent] if parent else None
    bpy.ops.object.mode_set(mode="OBJECT")
    return rig


def make_materials(mesh: bpy.types.Mesh) -> None:
    for name in ("Skin", "Cloth"):
        material = bpy.data.materials.new(name)
        material.use_nodes = True
        material.use_backface_culling = True
        mesh.materials.append(material)
    skin, cloth = (material.node_tree for material in mesh.materials)
    skin.nodes["Principled BSDF"].inputs["Base Color"].default_value = (1.0, 0.6, 0.4, 1.0)
    image = bpy.data.images.new("cloth.png", 2, 2)
    image.pixels = [0.2, 0.4, 1, 1, 1, 1, 1, 1, 1, 0.8, 0.2, 1, 0.2, 0.8, 0.6, 1]
    image.pack()
    # As on another computer: the image is then found by its name, beside the model.
    image.filepath_raw = "/elsewhere/cloth.png"
    texture = cloth.nodes.new("ShaderNodeTexImage")
    texture.image = image
    cloth.links.new(texture.outputs["Color"], cloth.nodes["Principled BSDF"].inputs["Base Color"])


def make_figure(rig: bpy.types.Object) -> bpy.types.Object:
    signs = [(1 if at & 1 else -1, 1 if at & 2 else -1, 1 if at & 4 else -1) for at in range(8)]
    points = [Vector(centre) + Vector(half) * Vector(sign) for centre, half, _, _ in BOXES for sign in signs]
    mesh = bpy.data.meshes.new("Figure")
    mesh.from_pydata(points, [], [[8 * box + corner for corner in side] for box in range(len(BOXES)) for side in SIDES])
    make_materials(mesh)
    for polygon in mesh.polygons:
        polygon.material_index = BOXES[polygon.index // 6][3]
        polygon.use_smooth = True

    # Everything that is painted follows from the position, so that a test can work it out again.
    corners = [points[loop.vertex_index] for loop in mesh.loops]
    for number in range(1, 5):
        layer = mesh.uv_layers.new(name=f"Map{number}")
        for corner, point in zip(layer.data, corners):
            corner.uv = (0.5 + point.x / (1 + number), point.z / (1 + number))
    for number, name in enumerate(("Paint", "Masks", "Lines"), start=1):
        # Blender 3.4's glTF exporter scrambles corner colours on a mesh with several materials.
        layer = mesh.color_attributes.new(name, "BYTE_COLOR", "POINT" if number == 1 else "CORNER")
        for corner, point in zip(layer.data, points if number == 1 else corners):
            corner.color = (1.0, 1.0 - point.z / 4, 1.0 / number, 1.0)
    mesh.attributes.active_color_index = mesh.attributes.render_color_index = 0
    mesh.use_auto_smooth = True
    mesh.normals_split_custom_set_from_vertices([(point - Vector(BOXES[at // 8][0])).normalized() for at, point in enumerate(points)])

    figure = add_object("Figure", mesh)
    figure.parent = rig
    figure.modifiers.new("Armature", "ARMATURE").object = rig
    groups = {name: figure.vertex_groups.new(name=name) for name, *_ in BONES}
    for index, point in enumerate(points):
        is_waist = index < 8 and point.z < 0.9
        groups[BOXES[index // 8][2]].add([index], 0.25 if is_waist else 1.0, "REPLACE")
        if is_waist:
            groups["Hips"].add([index], 0.75, "REPLACE")
    figure.shape_key_add(name="Basis")
    for vertex in figure.shape_key_add(name="Long nose").data[16:24]:
        vertex.co.y -= 0.3 if vertex.co.y < -0.31 else 0.0
    return figure


def animate(rig: bpy.types.Object, name: str, turns: dict[str, Point], lift: float) -> None:
    """One second, from the rest pose at frame 0 to these turns in degrees at frame 24."""
    rig.animation_data_create().action = bpy.data.actions.new(name)
    for frame in (0, 24):
        for bone in rig.pose.bones:
            bone.rotation_mode = "XYZ"
            bone.rotation_euler = [math.radians(angle) * frame / 24 for angle in turns.get(bone.name, (0, 0, 0))]
            bone.location = (0, lift * frame / 24 if bone.name == "Hips" else 0, 0)
            bone.keyframe_insert("rotation_euler", frame=frame)
            bone.keyframe_insert("location", frame=frame)
    bpy.context.scene.frame_set(0)


def positions(shown: bpy.types.Object, frame: int = 0) -> list[list[float]]:
    bpy.context.scene.frame_set(frame)
    mesh = shown.evaluated_get(bpy.context.evaluated_depsgraph_get()).to_mesh()
    found = [[round(x, 5) for x in (vertex.co.x, vertex.co.z, -vertex.co.y)] for vertex in mesh.vertices]
    bpy.context.scene.frame_set(0)
    return found


def export_fbx(name: str, types: set[str]) -> None:
    bpy.ops.export_scene.fbx(
        filepath=str(HERE / name), object_types=types, add_leaf_bones=False, use_metadata=False, path_mode="ABSOLUTE",
        bake_anim_use_nla_strips=False, bake_anim_simplify_factor=0.0,
    )


def subdivided_cage() -> list[list[float]]:
    """An open box with a pentagon and a triangle among its faces."""
    points = [(x, y, z) for z in (-1, 1) for y in (-1, 1) for x in (-1, 1)] + [(0, -1.5, 1.5)]
    faces = [(4, 8, 5, 7, 6), (0, 1, 5, 8), (0, 8, 4), (2, 6, 7, 3), (0, 4, 6, 2), (1, 3, 7, 5)]
    lines = [f"v {x} {z} {-y}" for x, y, z in points] + ["f " + " ".join(str(at + 1) for at in face) for face in faces]
    (HERE / "cage.obj").write_text("\n".join(lines) + "\n")
    mesh = bpy.data.meshes.new("Cage")
    mesh.from_pydata(points, [], faces)
    cage = add_object("Cage", mesh)
    modifier = cage.modifiers.new("Subdivision", "SUBSURF")
    modifier.levels, modifier.use_limit_surface, modifier.boundary_smooth = 2, False, "PRESERVE_CORNERS"
    return positions(cage)


def main() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.frame_start, bpy.context.scene.frame_end = 0, 24
    rig = make_rig()
    figure = make_figure(rig)
    animate(rig, "Wave", {"Arm.L": (70, 0, 0), "Spine": (0, 25, -15), "Head": (0, 40, 0)}, 0.2)
    expected = {"rest": positions(figure), "wave_0.5": positions(figure, 12), "wave_1": positions(figure, 24)}
    nose = figure.data.shape_keys.key_blocks["Long nose"]
    nose.value = 0.5
    expected["wave_1_half_nose"] = positions(figure, 24)
    nose.value = 0.0
    export_fbx("figure.fbx", {"ARMATURE", "MESH"})
    (HERE / "cloth.png").write_bytes(bpy.data.images["cloth.png"].packed_file.data)
    bpy.ops.export_scene.gltf(filepath=str(HERE / "figure.glb"))

    bpy.data.actions.remove(rig.animation_data.action)
    animate(rig, "Bow", {"Spine": (50, 0, 0), "Head": (20, 0, 0)}, -0.1)
    expected["bow_1"] = positions(figure, 24)
    export_fbx("bow.fbx", {"ARMATURE"})
    expected["cage_twice"] = subdivided_cage()
    (HERE / "expected.json").write_text("{\n" + ",\n".join(f'"{key}": {json.dumps(value)}' for key, value in expected.items()) + "\n}\n")


main()
