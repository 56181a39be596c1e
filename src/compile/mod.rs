//! A look in; a checked, ordered program, its WGSL and a source map out.
//!
//! `expand` writes groups out, `graph` resolves names and checks types, `order` finds cycles and drops what reaches no output, `plan` picks the
//! passes and `roots` the functions that they call, `emit` writes the look's functions, and `host` puts the passes around them, less what `pruning` finds unused.

mod cost;
mod emit;
mod engine;
mod expand;
mod features;
mod graph;
mod host;
mod literal;
mod names;
mod order;
mod passes;
mod plan;
pub mod preview;
mod pruning;
mod roots;
mod setting;
mod source_map;
mod survey;
mod templates;
mod uniforms;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub use cost::{Samples, samples};
pub use engine::{Demand, EngineHost, demands};
pub use features::FIRST_BUFFER_BINDING;
pub use host::load_usual_hosts;
pub(crate) use host::{HOST_HEADER, texture_reader};
pub(crate) use names::Identifiers;
pub use passes::{Buffer, BufferKind, Pass, Role};
pub use setting::{MaterialAlpha, Setting};
pub use source_map::SourceMap;
pub use survey::Survey;
pub use uniforms::{Uniform, Uniforms};

use crate::document::{Name, Place, Problem};
use crate::library::{InputPin, InvalidWgsl, Library, Needs, OutputKind, PinDefault, validate_wgsl};
use crate::look::{Kinds, Look, RenderState};
use crate::value::{Attribute, Filter, Picture, Texture, Value, Wrap};
use graph::Graph;

/// As many as the host's `Frame` holds.
pub const MOST_LIGHTS: usize = 8;
/// The bind group of a look's own parameters and textures. The host uses those before it.
pub const LOOK_GROUP: u32 = 2;
/// The bind group of what only some passes read: the shadow map, the corners of lines, or the screen's pictures.
pub const PASS_GROUP: u32 = 3;
/// That of the first of [`Compiled::attributes`].
pub const FIRST_FURTHER_LOCATION: u32 = 5;

/// Which values become uniforms, so that they can change without a new shader.
///
/// Parameters always do. Making every value a uniform slows the driver badly on large graphs.
#[derive(Clone, Copy, Debug, Default)]
pub enum Live<'a> {
    #[default]
    Parameters,
    /// Also these pins, each given as node and pin.
    Pins(&'a [(Name, Name)]),
    Everything,
}

/// Where the program starts from. What does not reach a root is left out.
#[derive(Clone, Copy, Debug, Default)]
pub enum Roots<'a> {
    /// The look's output nodes.
    #[default]
    Outputs,
    /// One node's output pin, shown as the surface's colour.
    Pin(&'a str, &'a str),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    pub live: Live<'a>,
    pub roots: Roots<'a>,
    /// `None` gives the module that is exported.
    pub setting: Option<&'a Setting>,
}

/// A texture that the module reads, with its own sampler.
#[derive(Clone, Debug, PartialEq)]
pub struct TextureBinding {
    /// The texture's name in the module.
    pub identifier: Name,
    /// In [`LOOK_GROUP`]. The sampler's binding is the next one.
    pub binding: u32,
    pub texture: Texture,
    /// The linear value that is read while there is no image.
    pub neutral: [f32; 4],
    /// The parameter that holds it, or else the first pin that uses it.
    pub place: Place,
}

impl TextureBinding {
    pub fn is_data(&self) -> bool {
        self.texture.data == Some(true)
    }

    /// Whether it is data, and how it wraps and filters.
    pub fn sampling(&self) -> (bool, Wrap, Filter) {
        (self.is_data(), self.texture.wrap.unwrap_or_default(), self.texture.filter.unwrap_or_default())
    }
}

#[derive(Clone, Debug)]
pub struct Compiled {
    /// A self-contained module with two entry points for each pass.
    pub wgsl: String,
    /// In drawing order.
    pub passes: Vec<Pass>,
    pub state: RenderState,
    /// What the vertices must hold beyond the host's `Vertex`, in the order of their locations.
    pub attributes: Vec<Attribute>,
    /// Whether it reads the shadow map.
    pub is_shadowed: bool,
    /// How far it reads from a pixel, in pixels of a picture 1080 high. `None` if it reads no other.
    pub reach: Option<f32>,
    /// Whether its holes or its displacement depend on the camera.
    pub casts_by_camera: bool,
    pub is_displaced: bool,
    pub reads_geometry: bool,
    /// Whether its cutoff can remove anything.
    pub can_cut: bool,
    /// How many values it works out per vertex.
    pub slots: usize,
    /// Of its screen effects.
    pub buffers: Vec<Buffer>,
    pub uniforms: Uniforms,
    pub textures: Vec<TextureBinding>,
    /// How many values were written into the text, and would be uniforms under [`Live::Everything`].
    pub baked_values: usize,
    /// Whether the picture changes with time.
    pub is_animated: bool,
    pub source_map: SourceMap,
}

/// Writes a look as WGSL, or reports all that is wrong with it. The same look gives the same bytes.
///
/// ```
/// use celgraph::{compile, library::Library, look::{LookFile, Presets}};
///
/// let file = LookFile::load(Presets::default().find("classic_cel".as_ref())?)?;
/// let compiled = compile::compile(&file.look, Library::builtin(), compile::Options::default())
///     .map_err(|problems| file.locate(problems).remove(0))?;
/// assert!(compiled.wgsl.contains("@fragment"));
/// # Ok::<(), celgraph::document::Problem>(())
/// ```
pub fn compile(look: &Look, library: &Library, options: Options<'_>) -> Result<Compiled, Vec<Problem>> {
    compile_for(look, library, options, None)
}

/// With the functions of `shaders/engine/` in place of entry points. The exporter makes WGSL of that text.
pub(crate) fn compile_for_engine(
    look: &Look,
    library: &Library,
    engine: EngineHost,
) -> Result<Compiled, Vec<Problem>> {
    compile_for(look, library, Options::default(), Some(engine))
}

fn compile_for(
    look: &Look,
    library: &Library,
    options: Options<'_>,
    engine: Option<EngineHost>,
) -> Result<Compiled, Vec<Problem>> {
    let (kinds, mut problems) = (Kinds::of(look, library), Vec::new());
    let expanded = expand::expand(look, kinds, &mut problems);
    if expanded.look.nodes.is_empty() && !problems.is_empty() {
        return Err(problems);
    }
    let touched: Vec<_>;
    let live = match options.live {
        Live::Pins(pins) if !expanded.origins.is_empty() => {
            let moved = expanded.origins.iter().filter(|(_, origin)| pins.contains(origin));
            touched = pins.iter().chain(moved.map(|(pin, _)| pin)).cloned().collect();
            Live::Pins(&touched)
        }
        live => live,
    };
    let options = Options { live, ..options };
    let graph = Graph::build(&expanded.look, kinds, &mut problems);
    let plan = plan::plan(&graph, options, engine, &mut problems);
    if !problems.is_empty() {
        return Err(problems);
    }
    let mut compiled = emit::emit(&graph, plan, options)?;
    if let Some(setting) = options.setting {
        compiled.textures.iter_mut().for_each(|binding| setting.fill_slot(&mut binding.texture));
    }
    Ok(compiled)
}

impl Compiled {
    /// Parses and validates the WGSL with naga. An error leads back to its node and pin.
    pub fn validate(&self) -> Result<naga::Module, Problem> {
        validate_wgsl(&self.wgsl, false).map(|(module, _)| module).map_err(
            |InvalidWgsl { message, spans }| {
                let places = spans.iter().rev().filter_map(|span| self.source_map.place_at(span.start));
                let place = places.min_by_key(|place| !matches!(place, Place::Pin(..)));
                Problem::at(place.unwrap_or_default(), format!("the shader is not valid: {message}"))
            },
        )
    }
}

/// What a look asks of the scene that it is in.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wants {
    pub has_screen: bool,
    pub materials_read_geometry: bool,
    pub screen_reads_geometry: bool,
}

impl Wants {
    pub fn of(look: &Look, library: &Library) -> Self {
        let (mut has_screen, mut needs) = (false, Needs::empty());
        let kinds = Kinds::of(look, library);
        let look = &*expand::expand(look, kinds, &mut Vec::new()).look;
        for definition in look.nodes.values().filter_map(|node| kinds.shader(node)) {
            has_screen |= definition.output_kind == Some(OutputKind::Screen);
            needs |= definition.needs;
            needs.extend(definition.inputs.iter().filter_map(|pin| match &pin.default {
                PinDefault::Context(value) => Some(value.needs()),
                PinDefault::Value(_) => None,
            }));
        }
        let readers = || plan::geometry_readers(&Graph::build(look, kinds, &mut Vec::new()));
        let [materials, screen] =
            if has_screen || needs.contains(Needs::GEOMETRY) { readers() } else { [false; 2] };
        Self { has_screen, materials_read_geometry: materials, screen_reads_geometry: screen }
    }
}

/// Parses the files of a look's built-in nodes side by side. Otherwise each is parsed on its first use.
pub fn load_node_files(look: &Look, library: &Library) {
    let kinds: FxHashSet<&Name> =
        look.graphs().flat_map(|graph| graph.nodes.values()).map(|node| &node.kind).collect();
    kinds.into_par_iter().for_each(|kind| _ = library.get(kind));
}

/// As [`compile`] with default options, and also reads the images that no binding will make anyone read.
pub fn compile_whole(look: &Look, library: &Library) -> Result<Compiled, Vec<Problem>> {
    let compiled = compile(look, library, Options::default())?;
    let problems = check_textures(look, &compiled.textures);
    if problems.is_empty() { Ok(compiled) } else { Err(problems) }
}

/// A problem for each image file of the look that cannot be read, apart from those of `skipped`.
pub fn check_textures(look: &Look, skipped: &[TextureBinding]) -> Vec<Problem> {
    let skipped = skipped.iter().filter_map(|binding| binding.texture.source.as_ref());
    let mut outcomes: FxHashMap<_, _> = skipped.map(|source| (source, None)).collect();
    look.texture_files()
        .filter_map(|(place, source)| {
            let outcome = outcomes.entry(source).or_insert_with(|| Picture::load(source).err());
            outcome.clone().map(|problem| problem.seen_from(place))
        })
        .collect()
}

/// The slots that a look's texture pins read, also inside its groups, with repeats.
pub fn slots(look: &Look, library: &Library) -> Vec<Name> {
    let kinds = Kinds::of(look, library);
    let expanded = expand::expand(look, kinds, &mut Vec::new());
    let graph = Graph::build(&expanded.look, kinds, &mut Vec::new());
    let pins = graph.nodes.iter().flat_map(|node| &node.definition.inputs).zip(&graph.arguments);
    let slot = |(pin, &argument): (&InputPin, _)| match graph.value_of(argument)? {
        Value::Texture(texture) => pin.complete(texture).slot.filter(|slot| !slot.is_empty()),
        _ => None,
    };
    pins.filter_map(slot).collect()
}
