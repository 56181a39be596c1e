use std::error::Error;
use std::ops::Range;

use naga::front::wgsl::{Frontend, Options};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

pub struct InvalidWgsl {
    pub message: String,
    /// The bytes that naga blames, the most telling last.
    pub spans: Vec<Range<usize>>,
}

pub fn validate_wgsl(
    text: &str,
    parse_doc_comments: bool,
) -> Result<(naga::Module, ModuleInfo), InvalidWgsl> {
    let mut frontend = Frontend::new_with_options(Options { parse_doc_comments, ..Options::new() });
    let module = frontend.parse(text).map_err(|error| InvalidWgsl {
        message: error.message().to_owned(),
        spans: Vec::from_iter(error.labels())
            .into_iter()
            .rev()
            .filter_map(|(span, _)| span.to_range())
            .collect(),
    })?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module).map_err(
        |error| {
            let causes =
                std::iter::successors(Some(error.as_inner() as &dyn Error), |cause| (*cause).source());
            InvalidWgsl {
                message: causes.map(ToString::to_string).collect::<Vec<_>>().join(": "),
                spans: error.spans().filter_map(|(span, _)| span.to_range()).collect(),
            }
        },
    )?;
    Ok((module, info))
}
