"""Runs in Blender. Notes the shortest time that it takes to subdivide the cage twice and get it ready to draw."""

import time
from pathlib import Path

import bpy


def milliseconds() -> float:
    bpy.ops.wm.obj_import(filepath="textured_quads.obj")
    cage = bpy.context.selected_objects[0]
    modifier = cage.modifiers.new("Subdivision", "SUBSURF")
    modifier.levels, modifier.use_limit_surface = 2, False
    start = time.perf_counter()
    mesh = cage.evaluated_get(bpy.context.evaluated_depsgraph_get()).to_mesh()
    mesh.calc_loop_triangles()
    assert len(mesh.vertex_normals) > 400_000
    return (time.perf_counter() - start) * 1e3


Path("milliseconds").write_text(str(min(milliseconds() for _ in range(3))))
