//! Sets of the members of `Context`, so that a module can leave out those that its look does not read.

use std::sync::LazyLock;

use super::split::declarations;

static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let all = declarations(include_str!("../../shaders/prelude/context.wgsl"));
    let context = all.iter().find(|found| found.name == "Context").expect("the prelude declares Context");
    (0..context.tokens.len()).filter(|&at| context.token(at + 1) == ":").map(|at| context.token(at)).collect()
});

/// One bit for each, in their order.
pub type Members = u64;

pub fn context_members() -> &'static [&'static str] {
    &NAMES
}

/// None, if `Context` has no such member.
pub fn member_named(name: &str) -> Members {
    NAMES.iter().position(|member| *member == name).map_or(0, |index| 1 << index)
}

/// What two tokens in a row may read. Any value can be a context, so a member of another struct counts too.
pub(super) fn members_of_tokens(tokens: [&str; 2]) -> Members {
    match tokens {
        [".", name] => member_named(name),
        ["host_light", _] => member_named("lights"),
        ["Context", "("] => Members::MAX,
        _ => 0,
    }
}
