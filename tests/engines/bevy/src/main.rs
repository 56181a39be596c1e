//! Draws the job in a folder with Bevy. The proof writes `looks.rs`, which names the exported modules.

use std::path::{Path, PathBuf};

use bevy::asset::RenderAssetUsages;
use bevy::camera::{RenderTarget, Viewport};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::image::{CompressedImageFormats, ImageAddressMode, ImageSampler, ImageSamplerDescriptor, ImageType};
use bevy::light::CascadeShadowConfigBuilder;
use bevy::mesh::morph::{MeshMorphWeights, MorphAttributes};
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::mesh::{Indices, PrimitiveTopology, VertexAttributeValues};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::render_resource::TextureFormat;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::ExitCondition;
use serde_json::Value as Json;

include!("../../out/bevy/looks.rs");

/// A new look's shader and pipelines are ready after this many.
const FRAMES: usize = 7;
/// Where the camera's viewport starts in the case `back`. The others fill their target.
const INSET: u32 = 32;

#[derive(Resource)]
struct Captured(Image);

fn read<T: serde::de::DeserializeOwned>(json: &Json) -> T {
    serde_json::from_value(json.clone()).unwrap()
}

fn vector(json: &Json) -> Vec3 {
    Vec3::from_array(read(json))
}

fn color(json: &Json) -> LinearRgba {
    LinearRgba::from_f32_array_no_alpha(std::array::from_fn(|at| read(&json[at])))
}

fn main() {
    let folder = PathBuf::from(std::env::args().nth(1).unwrap());
    let job: Json = serde_json::from_slice(&std::fs::read(folder.join("job.json")).unwrap()).unwrap();
    let mut app = App::new();
    let no_window = WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() };
    app.add_plugins(DefaultPlugins.set(no_window).set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() }));
    add_looks(&mut app);
    while app.plugins_state() == bevy::app::PluginsState::Adding {
        bevy::tasks::tick_global_task_pools_on_main_thread();
    }
    app.finish();
    app.cleanup();

    let mesh = app.world_mut().add_asset(figure(&job["mesh"]));
    let png = std::fs::read(folder.join("../paint.png")).unwrap();
    let sampler = ImageSamplerDescriptor { address_mode_u: ImageAddressMode::Repeat, address_mode_v: ImageAddressMode::Repeat, ..ImageSamplerDescriptor::linear() };
    let paint = Image::from_buffer(&png, ImageType::Extension("png"), CompressedImageFormats::NONE, true, ImageSampler::Descriptor(sampler), default());
    let paint = app.world_mut().add_asset(celgraph::with_mipmaps(&paint.unwrap(), true));
    let size: u32 = read(&job["cases"].as_object().unwrap().values().next().unwrap()["size"]);
    let targets = [size, size + 2 * INSET].map(|size| app.world_mut().add_asset(Image::new_target_texture(size, size, TextureFormat::Rgba8UnormSrgb, None)));
    let mut has_reloaded = false;

    for look in job["looks"].as_array().unwrap() {
        let name = look["name"].as_str().unwrap();
        eprintln!("LOOK {name}");
        for case_name in look["cases"].as_array().unwrap().iter().map(|name| name.as_str().unwrap()) {
            let (case, world) = (&job["cases"][case_name], app.world_mut());
            let root = world.spawn((Transform::default(), Visibility::default())).id();
            let (target, inset) = if case_name == "back" { (&targets[1], INSET) } else { (&targets[0], 0) };
            let viewport = Viewport { physical_position: UVec2::splat(inset), physical_size: UVec2::splat(size), ..default() };
            stage(world, root, case, target, (inset > 0).then_some(viewport));
            let model = add_model(world, root, case, &mesh, vector(&job["mesh"]["head"]), (case["is_textured"] == true).then(|| paint.clone()));
            if case_name == "front" {
                // This one is worn in place of another.
                wear(job["looks"][0]["name"].as_str().unwrap(), world.entity_mut(model), None);
                (0..3).for_each(|_| app.update());
                take_off(app.world_mut().entity_mut(model));
            }
            wear(name, app.world_mut().entity_mut(model), (case["is_changed"] == true).then(|| color(&look["change"]["color"])));
            let picture = capture(&mut app, target).try_into_dynamic().unwrap().crop_imm(inset, inset, size, size);
            picture.to_rgb8().save(folder.join(format!("pictures/{name}.{case_name}.png"))).unwrap();
            if name == "classic_cel" && !std::mem::replace(&mut has_reloaded, true) {
                check_reload(&mut app, target, &folder.join(format!("export/{name}.bevy.wesl")));
                check_morph(&mut app, target, &job["mesh"], model);
            }
            app.world_mut().despawn(root);
        }
    }
}

fn capture(app: &mut App, target: &Handle<Image>) -> Image {
    (0..FRAMES).for_each(|_| app.update());
    let keep = |captured: On<ScreenshotCaptured>, mut commands: Commands| commands.insert_resource(Captured(captured.image.clone()));
    app.world_mut().spawn(Screenshot::image(target.clone())).observe(keep);
    let mut next = || {
        app.update();
        app.world_mut().remove_resource::<Captured>()
    };
    (0..100).find_map(|_| next()).unwrap().0
}

/// A changed shader shows, unless its interface has changed too.
fn check_reload(app: &mut App, target: &Handle<Image>, file: &Path) {
    let original = std::fs::read_to_string(file).unwrap();
    let green = original.replace("return color;", "return vec4f(0.0, 1.0, 0.0, 1.0);");
    for (text, is_green) in [(green.replacen("Interface", "Other", 1), false), (green, true), (original, false)] {
        std::fs::write(file, text).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(600));
        let picture = capture(app, target).try_into_dynamic().unwrap().into_rgb8();
        assert_eq!(picture.pixels().any(|pixel| pixel.0 == [0, 255, 0]), is_green, "after a reload");
    }
}

/// A morph target draws as a mesh does whose vertices were moved by as much.
fn check_morph(app: &mut App, target: &Handle<Image>, lists: &Json, model: Entity) {
    const SHIFT: Vec3 = Vec3::new(0.25, 0.0, 0.0);
    let count = figure(lists).count_vertices();
    let morphs = [Vec3::Y, 2.0 * SHIFT].map(|shift| vec![MorphAttributes::new(shift, Vec3::ZERO, Vec3::ZERO); count]);
    let mut draw = |mesh: Mesh| {
        let (world, has_morphs) = (app.world_mut(), mesh.has_morph_targets());
        let (mesh, material): (_, Handle<StandardMaterial>) = (world.add_asset(mesh), world.add_asset(StandardMaterial::default()));
        world.entity_mut(model).despawn_children();
        let mut part = world.spawn((ChildOf(model), Mesh3d(mesh), MeshMaterial3d(material)));
        if has_morphs {
            part.insert(MeshMorphWeights::Value { weights: vec![0.0, 0.5] });
        }
        capture(app, target).try_into_dynamic().unwrap().into_rgb8()
    };
    let rigid = || figure(lists).with_removed_attribute(Mesh::ATTRIBUTE_JOINT_INDEX).with_removed_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT);
    let [still, moved, morphed] = [rigid(), rigid().translated_by(SHIFT), rigid().with_morph_targets(morphs.concat())].map(&mut draw);
    let differing = |other: &[u8]| moved.iter().zip(other).filter(|(a, b)| a.abs_diff(**b) > 2).count();
    assert!(100 * differing(&morphed) < differing(&still), "{} values differ after a morph", differing(&morphed));
}

fn figure(lists: &Json) -> Mesh {
    fn chunks<const N: usize>(json: &Json) -> Vec<[f32; N]> {
        read::<Vec<f32>>(json).as_chunks().0.to_vec()
    }
    let weights = chunks::<4>(&lists["weights"]);
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, chunks::<3>(&lists["positions"]))
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, chunks::<3>(&lists["normals"]))
        .with_inserted_attribute(Mesh::ATTRIBUTE_TANGENT, chunks::<4>(&lists["tangents"]))
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, chunks::<2>(&lists["uvs"]))
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, chunks::<4>(&lists["colors"]))
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, VertexAttributeValues::Uint16x4(vec![[0, 1, 0, 0]; weights.len()]))
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, weights)
        .with_inserted_indices(Indices::U32(read(&lists["indices"])))
}

fn stage(world: &mut World, root: Entity, case: &Json, target: &Handle<Image>, viewport: Option<Viewport>) {
    let hemisphere = Some([color(&case["sky"]), color(&case["ground"])]);
    world.insert_resource(celgraph::Settings { lamp_decay: 0.0, hemisphere, seconds: Some(read(&case["seconds"])), ..default() });
    let camera = &case["camera"];
    world.spawn((
        ChildOf(root),
        Camera3d::default(),
        Camera { viewport, clear_color: ClearColorConfig::Custom(color(&case["background"]).into()), ..default() },
        RenderTarget::Image(target.clone().into()),
        Projection::from(PerspectiveProjection { fov: read::<f32>(&camera["degrees"]).to_radians(), near: read(&camera["near"]), ..default() }),
        Transform::from_translation(vector(&camera["position"])).with_rotation(Quat::from_array(read(&camera["rotation"]))),
        (Msaa::Off, Tonemapping::None, DebandDither::Disabled),
    ));
    for light in case["lights"].as_array().unwrap() {
        let (color, lux) = (color(&light["color"]).into(), 10_000.0 * read::<f32>(&light["intensity"]));
        let mut entity = world.spawn(ChildOf(root));
        if light["position"].is_null() {
            let cascades = CascadeShadowConfigBuilder { num_cascades: 1, minimum_distance: 2.0, maximum_distance: 8.0, ..default() };
            let sun = DirectionalLight { color, illuminance: lux, shadow_maps_enabled: read(&case["shadows"]), ..default() };
            entity.insert((sun, cascades.build(), Transform::default().looking_to(-vector(&light["direction"]), Vec3::Y)));
        } else {
            let lamp = PointLight { color, intensity: 4.0 * std::f32::consts::PI * lux, range: 100.0, ..default() };
            entity.insert((lamp, Transform::from_translation(vector(&light["position"]))));
        }
    }
}

fn add_model(world: &mut World, root: Entity, case: &Json, mesh: &Handle<Mesh>, head: Vec3, paint: Option<Handle<Image>>) -> Entity {
    let model = world.spawn((ChildOf(root), Visibility::default(), Transform::from_scale(Vec3::new(read(&case["scale_x"]), 1.0, 1.0)))).id();
    let turned = Transform::from_translation(head).with_rotation(Quat::from_array(read(&case["head_rotation"])));
    let joints = vec![model, world.spawn((ChildOf(model), Name::new("Head"), turned)).id()];
    let inverse_bindposes = world.add_asset(SkinnedMeshInverseBindposes::from(vec![Mat4::IDENTITY, Mat4::from_translation(-head)]));
    let material: Handle<StandardMaterial> = world.add_asset(StandardMaterial { base_color_texture: paint, ..default() });
    world.spawn((ChildOf(model), Mesh3d(mesh.clone()), MeshMaterial3d(material), SkinnedMesh { inverse_bindposes, joints }));
    model
}
