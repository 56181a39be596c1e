//! Which of the host's shader files and functions a look needs.

use std::collections::BTreeSet;
use std::fmt::Write;

use smol_str::format_smolstr;

use super::plan::Plan;
use super::pruning::ALL_VARYINGS;
use super::roots::{self, Signature, Stage};
use super::{BufferKind, EngineHost, FIRST_FURTHER_LOCATION, MaterialAlpha, Role, Setting, TextureBinding};
use crate::document::{Name, Problem};
use crate::library::{Members, Needs, member_named};
use crate::value::Attribute;

macro_rules! shader {
    ($name:literal) => {
        include_str!(concat!("../../shaders/", $name, ".wgsl"))
    };
}

/// What every WebGPU device passes from the vertex to the fragment stage.
const MOST_VARYINGS: usize = 16;
/// The textures and samplers that every WebGPU device allows in one stage.
pub const MOST_TEXTURES: usize = 16;
/// Those of the host's `Vertex`, without further attributes.
const VERTEX_FLOATS: usize = 15;
/// That of a screen effect's first buffer, in its bind group.
pub const FIRST_BUFFER_BINDING: u32 = 3;

/// What an engine can call, whatever the look. The last two are for converting its own colours.
const ENGINE_FUNCTIONS: [&str; 11] = [
    "listed_frame",
    "listed_draw",
    "listed_shadow_texel",
    "make_vertex",
    "make_varyings",
    "shadow_lookup",
    "stage_place",
    "stage_surface",
    "stage_is_hole",
    "encode_srgb",
    "decode_srgb",
];

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Features {
    roles: Vec<Role>,
    slots: usize,
    pub is_displaced: bool,
    has_region: bool,
    reads_geometry: bool,
    /// Whether any screen pass reads the geometry buffer, and whether the last one does.
    screen_reads_geometry: [bool; 2],
    /// The UV set of the material's textures, if the material needs any code of its own.
    material: Option<u8>,
    is_cut: bool,
    is_blended_by_material: bool,
    pub is_shadowed: bool,
    engine: Option<EngineHost>,
    /// These are found while the look is written. They take nothing more from the prelude.
    pub attributes: BTreeSet<Attribute>,
}

impl Features {
    pub fn of_passes(roles: Vec<Role>) -> Self {
        Self { roles, ..Self::default() }
    }

    pub fn of(plan: &Plan, setting: Option<&Setting>) -> Self {
        let needs_of = |signature: &Signature| plan.needs(|root| root.function == signature.function);
        let has = |signature: &Signature| plan.roots.iter().any(|root| root.function == signature.function);
        let on_screen = [plan.needs(|root| root.stage == Stage::Screen), needs_of(&roots::SCREEN)];
        let features = Self {
            slots: plan.slots,
            is_displaced: has(&roots::DISPLACEMENT),
            has_region: has(&roots::REGION),
            reads_geometry: plan.needs(|_| true).contains(Needs::GEOMETRY),
            screen_reads_geometry: on_screen.map(|needs| needs.contains(Needs::GEOMETRY)),
            engine: plan.engine,
            ..Self::of_passes(plan.passes.iter().map(|pass| pass.role).collect())
        };
        let alpha = setting.and_then(|setting| setting.alpha).or(plan.engine.and_then(|engine| engine.alpha));
        let features = Self {
            is_cut: matches!(alpha, Some(MaterialAlpha::Cut(_))),
            is_blended_by_material: matches!(alpha, Some(MaterialAlpha::Blend(_))),
            ..features
        };
        let Some(setting) = setting else { return features };
        let uv_set = setting.mapped.as_ref().map(|(_, set)| *set);
        Self {
            material: uv_set.or((setting.is_painted || setting.alpha.is_some()).then_some(1)),
            is_shadowed: setting.has_shadows
                && setting.state.receives_shadows
                && needs_of(&roots::SURFACE).contains(Needs::SHADOW),
            attributes: uv_set.filter(|&set| set > 1).map(Attribute::Uv).into_iter().collect(),
            ..features
        }
    }

    pub fn check_limits(&self, textures: &[TextureBinding]) -> Result<(), Problem> {
        let of_screen = if self.roles.contains(&Role::Screen) { 2 + self.buffers().count() } else { 0 };
        let room = MOST_TEXTURES - usize::from(self.reads_geometry) - of_screen;
        if let Some(texture) = textures.get(room) {
            let message = format!(
                "beside what it reads of the scene, this look can read at most {room} different textures"
            );
            return Err(Problem::at(texture.place.clone(), message));
        }
        let room = MOST_VARYINGS - FIRST_FURTHER_LOCATION as usize;
        if self.attributes.len() + self.slots > room {
            let message =
                format!("a look can have at most {room} further UV sets, colour sets and per-vertex values");
            return Err(Problem::new(message));
        }
        Ok(())
    }

    /// The prelude's structs that the look's own functions take and return.
    pub fn types(&self) -> Vec<&'static str> {
        let of_passes = self.roles.iter().flat_map(|role| match role {
            Role::Depth | Role::Surface => &["Surface"][..],
            Role::Geometry | Role::Shadow => &["Cutout"],
            Role::Outline => &["Cutout", "Ink", "Hull"],
            Role::Lines => &["Cutout", "Ink", "Pen"],
            Role::Source(BufferKind::Flood, _) => &["Seed"],
            Role::Source(BufferKind::Blur, _) => &["Glow"],
            Role::Spread(_) => &[],
            Role::Screen => &["Screen"],
        });
        let others = [
            (self.is_displaced, "Displacement"),
            (self.has_region, "Region"),
            (self.engine.is_some(), "Cutout"),
        ];
        of_passes.copied().chain(wanted(others)).collect()
    }

    /// A struct needs a member, the material's colour also chooses its UV set, and an engine's shader passes all varyings on.
    pub fn always_read(&self) -> Members {
        let others = [
            (self.material.is_some(), member_named("material_color")),
            (self.engine.is_some(), ALL_VARYINGS),
        ];
        wanted(others).fold(member_named("position"), |all, one| all | one)
    }

    /// The host's entry points, and its functions that the look calls.
    pub fn functions(&self) -> Vec<Name> {
        let called = wanted([
            (self.material.is_some(), "material_uv"),
            (self.reads_geometry, "host_geometry"),
            (self.roles.contains(&Role::Screen), "host_picture"),
        ]);
        let readers = self.buffers().map(|(_, index)| format_smolstr!("host_buffer_{index}"));
        let entry_points = |role: &Role| match (role, self.engine) {
            (Role::Depth | Role::Surface, Some(_)) => ENGINE_FUNCTIONS.map(Name::from).to_vec(),
            (Role::Outline, Some(_)) => vec!["stage_place_outline".into(), "stage_outline".into()],
            (Role::Geometry, Some(_)) => vec!["stage_geometry".into()],
            (_, Some(_)) => role.entry_points()[1..].to_vec(),
            (_, None) => role.entry_points().to_vec(),
        };
        self.roles.iter().flat_map(entry_points).chain(called.map(Name::from)).chain(readers).collect()
    }

    fn buffers(&self) -> impl Iterator<Item = (BufferKind, u8)> {
        self.roles
            .iter()
            .filter_map(|role| if let Role::Source(kind, index) = *role { Some((kind, index)) } else { None })
    }

    /// Of several declarations with one name, the last counts.
    pub fn source(&self) -> String {
        let has = |role| self.roles.contains(&role);
        // The shadow reads the material's uniforms, without its functions.
        let files = wanted([
            (self.is_shadowed, shader!("viewport/material")),
            (true, shader!("wgsl/host")),
            (has(Role::Outline), shader!("wgsl/outline")),
            (has(Role::Lines), shader!("wgsl/lines")),
            (self.is_displaced, shader!("wgsl/displacement")),
            (has(Role::Geometry) || self.reads_geometry, shader!("wgsl/geometry")),
            (self.has_region, shader!("wgsl/region")),
            (has(Role::Screen), shader!("wgsl/screen")),
            (self.screen_reads_geometry[0], shader!("wgsl/screen_geometry")),
            (self.material.is_some(), shader!("viewport/material")),
            (has(Role::Shadow), shader!("viewport/caster")),
            (self.is_cut, shader!("viewport/cut")),
            (self.is_blended_by_material, shader!("viewport/blend")),
            (self.is_shadowed, shader!("viewport/shadow")),
            (self.engine.is_some(), shader!("engine/stages")),
            (self.engine.is_some(), shader!("engine/values")),
            (self.engine.is_some_and(|engine| !engine.reads_other_pixels), shader!("engine/no_geometry")),
            (self.engine.is_some_and(|engine| engine.is_painted), shader!("engine/painted")),
        ]);
        let mut source = String::new();
        files.flat_map(str::lines).for_each(|line| self.expand(line, &mut source));
        for (kind, index) in self.buffers() {
            let file = if kind == BufferKind::Flood {
                shader!("wgsl/flood_buffer")
            } else {
                shader!("wgsl/blur_buffer")
            };
            let binding = FIRST_BUFFER_BINDING + u32::from(index);
            source += &file.replace("INDEX", &index.to_string()).replace("BINDING", &binding.to_string());
        }
        let uv = self.material.filter(|&set| set > 1).map_or("uv".into(), |set| Attribute::Uv(set).name());
        let floats =
            VERTEX_FLOATS + self.attributes.iter().map(|attribute| attribute.components()).sum::<usize>();
        _ = writeln!(source, "fn mapped_uv(in: Varyings) -> vec2f {{\n    return in.{uv};\n}}");
        _ = writeln!(source, "const CORNER_FLOATS: u32 = {floats}u;");
        _ = writeln!(source, "const IS_SCREEN_FINE: bool = {};", self.screen_reads_geometry[1]);
        source
    }

    /// Writes a line of a shader file as often as its marker says.
    fn expand(&self, line: &str, out: &mut String) {
        let mut write = |line: &str| out.extend(["    ", line, "\n"]);
        let locations = FIRST_FURTHER_LOCATION..;
        if let Some(pattern) = line.strip_prefix("    //each ") {
            let mut offset = VERTEX_FLOATS;
            for (attribute, location) in self.attributes.iter().zip(locations) {
                let size = attribute.components();
                let line =
                    pattern.replace("LOCATION", &location.to_string()).replace("NAME", &attribute.name());
                let line = line.replace("TYPE", &format!("vec{size}f")).replace("SWIZZLE", &"xyzw"[..size]);
                write(&line.replace("OFFSET", &offset.to_string()));
                offset += size;
            }
        } else if let Some(pattern) = line.strip_prefix("    //slot ") {
            for (slot, location) in (0..self.slots).zip(locations.skip(self.attributes.len())) {
                write(
                    &pattern.replace("LOCATION", &location.to_string()).replace("INDEX", &slot.to_string()),
                );
            }
        } else if let Some(line) = line.strip_prefix("    //tangent ") {
            self.attributes.get(&Attribute::Tangent).inspect(|_| write(line));
        } else {
            out.extend([line, "\n"]);
        }
    }
}

fn wanted<T, const N: usize>(choices: [(bool, T); N]) -> impl Iterator<Item = T> {
    choices.into_iter().filter_map(|(is_wanted, choice)| is_wanted.then_some(choice))
}
