//! The graph and the model of each node's picture.

use celgraph::library::Definition;
use celgraph::value::Type;

/// Each is a node's id, and a model with a graph in short or `plot` with a node. One without a `surface` shows its last node.
const OWN: &str = "
surface sphere: surface
outline_hull knot: surface; outline_hull width=30
back_face_lines knot: surface; back_face_lines width=50
displacement sphere: noise scale=4; push amount=0.15 height=@noise; displacement offset=@push; flat_normal; ramp value=@flat_normal
painted_id sphere: voronoi scale=3; painted_id id=@voronoi.cell; id_lines; screen lines=@id_lines; surface
screen knot: ramp; surface color=@ramp; scene_color; invert color=@scene_color; screen color=@invert
per_light sphere: lighting; threshold value=@lighting edge=0.3; per_light shading=@threshold
strongest_light sphere: lighting; threshold value=@lighting edge=0.3; strongest_light shading=@threshold
cast_shadow knot: cast_shadow
key_light_override sphere: ramp; key_light_override shading=@ramp yaw=70 pitch=-20
fog knot: ramp; fog color=@ramp start=4.3 end=5.2
per_vertex cube: uv; per_vertex value=@uv
curve plot: curve value=@x
group_output sphere: ramp; group_output value=@ramp
parameter sphere: parameter value=#ff8a65
reroute sphere: ramp; reroute value=@ramp
grey_overlay sphere: shade_table; grey_overlay grey=@shade_table
posterize sphere: cool_warm; posterize color=@cool_warm levels=5
palette_snap sphere: cool_warm; palette_snap color=@cool_warm
ramp_2d sphere: detail; ramp_2d detail=@detail
depth_rim knot: depth_rim width=40; mix_color mask=@depth_rim
three_tones mascot: base_color; lightmap_channel; s: lightmap_shadow shadow=@lightmap_channel; three_tones base=@base_color lit=@s.lit deep=@s.deep
lightmap_shadow mascot: lightmap_channel; lightmap_shadow shadow=@lightmap_channel -> lit
ilm_shading sphere: ilm_shading strength=1 size=0.1
pick_by_id sphere: n_dot_l; multiply a=@n_dot_l b=4; pick_by_id id=@multiply
material_id mascot: material_id channel=red; divide a=@material_id b=4
with_normal sphere: noise; bump height=@noise scale=0.15; ramp; with_normal shading=@ramp normal=@bump
bump sphere: noise; bump height=@noise scale=0.15
fringe_shadow mascot: fringe_shadow distance=0.04; base_color; multiply a=@fringe_shadow b=@base_color
dissolve sphere: noise; dissolve pattern=@noise amount=0.5; mix_color mask=@dissolve.edge; surface color=@mix_color alpha=@dissolve.alpha cutoff=0.5
near_fade knot: near_fade gone=4.2 whole=4.9; ramp; surface color=@ramp alpha=@near_fade.dithered cutoff=0.5
pattern_space sphere: pattern_space space=uv; checker at=@pattern_space
hatching sphere: hatching width=25 period=70
cross_hatching sphere: cross_hatching width=18 period=70; one_minus value=@cross_hatching
hatch_textures sphere: n_dot_l; hatch_textures size=2000 tone=@n_dot_l; one_minus value=@hatch_textures
halftone sphere: halftone cell=70; one_minus value=@halftone
dither sphere: dither cell=20
stipple sphere: stipple spacing=36; one_minus value=@stipple
paper cube: paper grain=50 strength=0.7
warp cube: warp amount=50 size=200; checker at=@warp size=180
checker cube: checker size=180
random cube: uv; round value=@uv step=0.125; random seed=@round
skew knot: skew skew_x=0.6 enlarge=-0.4; displacement offset=@skew.offset normal=@skew.normal; ramp
push knot: push amount=0.05; displacement offset=@push; ramp
wave knot: wave amount=0.05; displacement offset=@wave.offset normal=@wave.normal; ramp
wind knot: wind sway=0.2 flutter=0.04; displacement offset=@wind; ramp
line_wobble sphere: line_wobble swell=1 stray=20; outline_hull width=30 mask=@line_wobble.mask offset=@line_wobble.offset; surface
scene_color knot: ramp; surface color=@ramp; warp amount=40 size=90; scene_color at=@warp; screen color=@scene_color
scene_surface knot: surface; scene_surface; screen color=@scene_surface.normal
depth_fade knot: depth_fade; mix_color mask=@depth_fade
color_lines knot: ramp; surface color=@ramp; color_lines; screen lines=@color_lines
depth_lines knot: surface color=1; depth_lines; screen lines=@depth_lines
normal_lines cube: surface color=1; normal_lines; screen lines=@normal_lines
id_lines mascot: surface color=1; id_lines; screen lines=@id_lines
wide_outline knot: ramp; surface color=@ramp; w: wide_outline width=60; i: wide_outline width=0; subtract a=@w b=@i; screen lines=@subtract line_color=#ffffff
bloom knot: ramp; surface color=@ramp; bloom threshold=0.9 radius=90 strength=1.5; screen glow=@bloom
vignette knot: ramp; surface color=@ramp; vignette start=0.3 end=1; screen lines=@vignette
pixelate knot: ramp; surface color=@ramp; pixelate size=50; scene_color at=@pixelate.at; screen color=@scene_color
adjust_hsv mascot: base_color; adjust_hsv color=@base_color hue=0.4
blend mascot: base_color; blend base=@base_color
color_grade mascot: base_color; color_grade color=@base_color warmth=1 contrast=1.4 exposure=-0.5
levels mascot: base_color; levels color=@base_color black=0.4
replace_color mascot: base_color; replace_color color=@base_color old=#ff9aa2
saturation mascot: base_color; saturation color=@base_color amount=0.3
from_hsv sphere: half_lambert; from_hsv hue=@half_lambert
from_oklab sphere: half_lambert; from_oklab hue=@half_lambert
mix_color sphere: half_lambert; mix_color mask=@half_lambert
mix_oklab sphere: half_lambert; mix_oklab mask=@half_lambert
texture sphere: texture map=Texture(path:\"maps/face_color.png\")
shape cube: shape spikes=0.45
angle_between sphere: angle_between; divide a=@angle_between b=180
distance sphere: position; distance a=@position b=-0.4,0.4,0.8
length cube: position; length value=@position; subtract a=@length b=1
dot sphere: normal; dot a=@normal b=0.6,0.8,0
refract sphere: refract; negate value=@refract
normal_map sphere: normal_map map=Texture(path:\"maps/hatch_light.png\") strength=0.3; n_dot_l normal=@normal_map
camera knot: camera; linear_step low=4.2 high=5.2 value=@camera.depth
screen_position cube: screen_position; divide a=@screen_position b=1080
";

/// A model's name, and a graph.
pub fn of(definition: &Definition) -> (&'static str, String) {
    let id = &definition.id;
    let own = OWN.lines().find_map(|line| line.strip_prefix(&format!("{id} "))?.split_once(": "));
    let (first, output) = (
        definition.settable_inputs().find(|(_, ty)| ty.is_numeric() && *ty != Type::Bool),
        definition.outputs.first(),
    );
    let (model, graph) = own.map(|(model, graph)| (model, if model == "plot" { plot(graph, "out") } else { graph.to_owned() })).unwrap_or_else(|| {
        let (first, output) = (first.map_or("", |(pin, _)| &pin.name), output.map_or("out", |pin| &pin.name));
        let varied = ["value", "seconds"].into_iter().find(|name| definition.input(name).is_some()).unwrap_or(first);
        match &*definition.category {
            "maths" | "logic" | "time" => ("plot", plot(&format!("{id} {varied}=@x"), output)),
            "uv" => ("cube", format!("{id}; scaled: multiply a=@{id} b=1080; checker at=@scaled size=180; multiply_add a=@checker b=0.4 c=@{id}")),
            "colour" => ("mascot", format!("base_color; {id} {first}=@base_color -> {output}")),
            "vector" => ("sphere", format!("normal; {id} {first}=@normal -> {output}")),
            "character" => ("mascot", format!("{id} -> {output}")),
            _ if id == "base_color" => ("mascot", id.to_string()),
            _ => ("sphere", format!("{id} -> {output}")),
        }
    });
    if graph.split(';').any(|node| node.split_whitespace().next() == Some("surface")) {
        return (model, graph);
    }
    let (graph, pin) = graph.split_once(" -> ").unwrap_or((&graph, "out"));
    let last = graph.rsplit(';').next().and_then(|node| node.split_whitespace().next()).unwrap_or_default();
    (model, format!("{graph}; surface color=@{last}.{pin}"))
}

/// The area under the node's curve, from -2 to 2 on both axes.
fn plot(node: &str, output: &str) -> String {
    format!(
        "where: position; axes: split value=@where; x: multiply_add a=@axes.x b=2; y: multiply_add a=@axes.y b=2; it: {node};
        above: subtract a=@it.{output} b=@y; under: threshold value=@above edge=0; fill: mix_color a=#f4f1fa b=#8f86c9 mask=@under;
        size: absolute value=@where; near: split value=@size; least: minimum a=@near.x b=@near.y;
        off_axis: threshold value=@least edge=0.012; drawn: mix_color a=#3b2d56 b=@fill mask=@off_axis; surface color=@drawn"
    )
}
