//! FBX, binary and text, through ufbx.

mod clips;
mod materials;
mod meshes;

use glam::{Affine3A, DAffine3, DQuat, DVec3, Vec3};

use super::Import;
use super::import::{MOST_MIB, READING, check_triangles};
use super::rig::{Joint, Morph, Node, Transform};
use crate::document::{Problem, Progress};

fn vector(v: ufbx::Vec3) -> Vec3 {
    DVec3::new(v.x, v.y, v.z).as_vec3()
}

fn matrix(m: &ufbx::Matrix) -> Affine3A {
    let columns = [m.m00, m.m10, m.m20, m.m01, m.m11, m.m21, m.m02, m.m12, m.m22, m.m03, m.m13, m.m23];
    DAffine3::from_cols_array(&columns).as_affine3a()
}

pub fn read(import: &mut Import, progress: &Progress) -> Result<(), Problem> {
    let scene = load(&import.source.read_bytes(MOST_MIB)?, progress)?;
    (import.about.format, import.about.paint_is_srgb) = ("FBX", true);
    for warning in &scene.metadata.warnings {
        import.warn(format!("the FBX reader reports: {}", warning.description));
    }
    // ufbx lists parents before their children, and a node's `typed_id` is its place in that list.
    import.rig.nodes.extend(scene.nodes.iter().map(|node| {
        let ufbx::Transform { translation, rotation: q, scale } = node.local_transform;
        let rotation = DQuat::from_xyzw(q.x, q.y, q.z, q.w).as_quat().normalize();
        Node {
            name: (*node.element.name).into(),
            parent: node.parent.as_ref().map(|parent| parent.element.typed_id as usize),
            rest: Transform { translation: vector(translation), rotation, scale: vector(scale) },
            is_bone: node.bone.is_some(),
        }
    }));
    import.rig.morphs.extend(scene.blend_channels.iter().map(|channel| {
        Morph {
            // Maya puts the deformer's name in front.
            name: channel
                .element
                .name
                .strip_prefix("blendShape")
                .and_then(|rest| rest.split_once('.'))
                .map_or(&*channel.element.name, |(_, name)| name)
                .into(),
            rest: channel.weight as f32,
        }
    }));
    if scene.blend_channels.iter().any(|channel| channel.keyframes.len() > 1) {
        import.warn("the in-between shapes of its morphs are not used");
    }

    let with_mesh = || scene.nodes.iter().filter_map(|node| Some((&**node, &**node.mesh.as_ref()?)));
    let hidden: Vec<&str> =
        with_mesh().filter(|(node, _)| !node.visible).map(|(node, _)| &*node.element.name).collect();
    if let Some(first) = hidden.first() {
        import.warn(format!(
            "{} of its meshes, such as {first:?}, are hidden in the file and not drawn",
            hidden.len()
        ));
    }
    let shown = || with_mesh().filter(|(node, _)| node.visible);
    check_triangles(shown().map(|(_, mesh)| mesh.num_triangles).sum())?;
    let rest = import.rest_matrices(shown().next().map(|(node, _)| node.element.typed_id as usize));
    let mut skipped = scene.line_curves.len() + scene.nurbs_curves.len() + scene.nurbs_surfaces.len();
    for (node, mesh) in shown() {
        progress.reach(0.0)?;
        skipped += mesh.num_point_faces + mesh.num_line_faces;
        let own =
            Joint { node: node.element.typed_id as usize, inverse_bind: matrix(&node.geometry_to_node) };
        let joint = |cluster: &ufbx::Ref<ufbx::SkinCluster>| match &cluster.bone_node {
            Some(bone) => Joint {
                node: bone.element.typed_id as usize,
                inverse_bind: matrix(&cluster.geometry_to_bone),
            },
            None => own,
        };
        let skin: Vec<Joint> =
            mesh.skin_deformers.first().iter().flat_map(|skin| skin.clusters.iter().map(joint)).collect();
        let polygons = meshes::read(node, mesh, scene.materials.len() as u32, &mut import.about);
        import.rig.mark_bones(&skin);
        import.place(polygons, own, &skin, &rest);
    }
    import.warn_of_skipped(skipped);
    materials::read(&scene, import).load(import, progress)?;
    import.guess_material_settings();
    for stack in &scene.anim_stacks {
        progress.reach(READING)?;
        import.rig.clips.extend(clips::read(&scene, stack)?);
    }
    Ok(())
}

fn load(bytes: &[u8], progress: &Progress) -> Result<ufbx::SceneRoot, Problem> {
    let mut report =
        |at: &ufbx::Progress| match progress.reach(0.6 * at.bytes_read as f32 / bytes.len() as f32) {
            Ok(()) => ufbx::ProgressResult::Continue,
            Err(_) => ufbx::ProgressResult::Cancel,
        };
    // Deflate packs at most about a thousand bytes into one.
    let allocator = || ufbx::AllocatorOpts {
        memory_limit: (256 << 20) + bytes.len().saturating_mul(256),
        ..Default::default()
    };
    let options = ufbx::LoadOpts {
        file_format: ufbx::FileFormat::Fbx,
        target_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        inherit_mode_handling: ufbx::InheritModeHandling::Compensate,
        index_error_handling: ufbx::IndexErrorHandling::AbortLoading,
        use_blender_pbr_material: true,
        clean_skin_weights: true,
        progress_cb: ufbx::ProgressCb::Mut(&mut report),
        temp_allocator: allocator(),
        result_allocator: allocator(),
        ..Default::default()
    };
    ufbx::load_memory(bytes, options).map_err(|error| {
        Problem::new(match error.type_ {
            ufbx::ErrorType::TruncatedFile => "is cut short".into(),
            ufbx::ErrorType::EmptyFile => "is empty".into(),
            ufbx::ErrorType::MemoryLimit => "declares far more data than a file of its size holds".into(),
            _ => format!(
                "is not a readable FBX file: {}",
                format!("{} {}", error.description, error.info()).trim()
            ),
        })
    })
}
