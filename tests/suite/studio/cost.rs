use celgraph::compile::{Samples, samples};
use celgraph::library::Code;
use celgraph::look::Look;

use crate::nodes::graph;
use crate::support::compiled;

/// Those of the entry points that read anything.
fn counts(look: &Look) -> Vec<(u64, bool)> {
    let all = samples(&compiled(look).validate().unwrap());
    all.into_iter()
        .map(|(_, Samples { count, may_be_more })| (count, may_be_more))
        .filter(|own| own.0 > 0)
        .collect()
}

#[test]
fn each_read_that_reaches_an_output_counts() {
    assert_eq!(counts(&graph("texture; ramp; surface color=@ramp")), []);
    assert_eq!(counts(&graph("texture; surface color=@texture emission=@texture")), [(1, false)]);
    assert_eq!(
        counts(&graph("texture; triplanar; surface color=@texture emission=@triplanar")),
        [(4, false)]
    );
    assert_eq!(
        counts(&graph("texture; static_switch switch_on=false on=@texture; surface color=@static_switch")),
        []
    );
}

#[test]
fn a_loop_counts_its_rounds_and_a_branch_its_dearer_side() {
    let cases = [
        ("for (var i = 0; i < 6; i++) { READ }", (6, false)),
        ("for (var y = -1; y <= 1; y++) { for (var x = -1; x < 2; x++) { READ } }", (9, false)),
        ("const N = 8u; for (var i = 1u; i < N; i += 2u) { READ READ }", (8, false)),
        ("for (var i = 0.0; i < TAPS; i += 1.0) { READ }", (5, false)),
        ("for (var i = 0.0; i < count; i += 1.0) { READ }", (1, true)),
        ("for (var i = 1; i < 16; i *= 2) { READ }", (1, true)),
        ("if count > 1.0 { READ } else { READ READ }", (2, false)),
    ];
    for (body, expected) in cases {
        let body = body.replace("READ", "sum += read_texture(map, sum.xy);");
        let text = format!(
            "const TAPS: f32 = 5.0; fn f(map: Texture, count: f32) -> vec4f {{ var sum = vec4f(); {body} return sum; }}"
        );
        let mut look = graph("code; surface color=@code");
        look.set_code(&"code".into(), Code::typed(&text), None);
        assert_eq!(counts(&look), [expected], "{body}");
    }
}
