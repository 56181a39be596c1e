//! @title Hair highlight
//! @keywords anisotropic, kajiya kay, strand, brushed metal, sheen

alias Strands = i32;
const STRANDS_ALONG_V: Strands = 0;
const STRANDS_ALONG_U: Strands = 1;
const STRANDS_DOWN_THE_HEAD: Strands = 2;

struct HairHighlight {
    out: f32,
    /// Before the threshold.
    sheen: f32,
}

/// A band of light across strands of hair.
/// @in power = 80 in 1..600  Higher is thinner.
/// @in shift = 0 in -1..1  Moves the band along the strands. Add noise for a jagged one.
/// @in strands = along_v  Which way they run. Down the head needs no UVs.
/// @in softness = 0 in 0..1
/// @in mask = 1 in 0..1
/// @in tangent = context.tangent
/// @in normal = context.normal
/// @in view = context.view
/// @in light = context.light
/// @in context = context
fn node_hair_highlight(
    power: f32,
    shift: f32,
    strands: Strands,
    softness: f32,
    mask: f32,
    tangent: vec4f,
    normal: vec3f,
    view: vec3f,
    light: vec3f,
    context: Context,
) -> HairHighlight {
    let frame = tangent_frame(tangent, normal);
    let combed = tangent_frame(vec4f(context.head_up, 1.0), normal)[0];
    let strand = select(select(frame[1], frame[0], strands == STRANDS_ALONG_U), combed, strands == STRANDS_DOWN_THE_HEAD);
    let cosine = dot(unit(strand + shift * normal), unit(light + view));
    let sheen = eased_step(-1.0, 0.0, cosine) * raised(1.0 - cosine * cosine, 0.5 * power);
    return HairHighlight(clean_step(sheen, 0.5, softness) * mask, sheen);
}
