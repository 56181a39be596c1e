//! What users' code must keep to, beyond being valid WGSL.

use naga::{Block, Module, Statement};

use super::Reading;
use super::split::{Declaration, lex};
use crate::document::Problem;
use crate::document::text::line_at;

/// Declarations are linked by recursion, and naga reads `else if`, brackets and a chain of operators so.
const MOST_DECLARATIONS: usize = 256;
const MOST_ELSES: usize = 128;
const DEEPEST_BRACKET: usize = 48;
const LONGEST_EXPRESSION: usize = 500;
/// A driver keeps variables on its stack.
const MOST_BYTES_IN_A_VALUE: u32 = 16 << 10;
/// A driver writes out each call, so a few functions that each call the last twice come to billions.
const MOST_OPERATIONS: usize = 200_000;

pub fn check_text(text: &str, own: &[Declaration<'_>]) -> Result<(), Problem> {
    if own.len() > MOST_DECLARATIONS {
        return Err(Problem::new(format!(
            "the code has more than the limit of {MOST_DECLARATIONS} declarations"
        )));
    }
    let (mut before, mut length, mut elses) = (["", ""], 0, 0);
    // Where each open bracket is, and the length of the expression up to it.
    let mut open: Vec<(usize, usize)> = Vec::new();
    for range in lex(text).filter(|range| !matches!(text.as_bytes()[range.clone()], [b'/', _, ..])) {
        let token = &text[range.clone()];
        length += 1;
        match token {
            "(" | "[" => open.push((range.start, length)),
            "{" => open.push((range.start, 0)),
            ")" | "]" | "}" => length = open.pop().map_or(0, |(_, length)| length),
            "," | ";" => length = open.last().map_or(0, |&(_, length)| length),
            "else" => elses += 1,
            _ => {}
        }
        let message = match (before, token) {
            _ if open.len() > DEEPEST_BRACKET => "brackets are nested too deeply".into(),
            _ if length > LONGEST_EXPRESSION => "this expression is too long; split it with `let`".into(),
            _ if elses > MOST_ELSES => format!("the code has more than the limit of {MOST_ELSES} `else`"),
            // What a node needs is read from the members that it names.
            ([name, ":"], "Context") if name != "context" => {
                format!("a Context must be called `context`, not `{name}`")
            }
            _ if matches!(Reading::by(token), Some(Reading::Flood | Reading::Blur)) => {
                format!("only a built-in node can use {token}")
            }
            _ => {
                before = [before[1], token];
                continue;
            }
        };
        return Err(Problem::new(message).on_line(line_at(text, range.start)));
    }
    // naga would blame the prelude, which follows the text. It places a missing `)` or `]` better than this could.
    let count = |mark: &str| lex(text).filter(|range| text[range.clone()] == *mark).count();
    match open.first() {
        Some(&(start, _)) if text[start..].starts_with('{') && count("{") > count("}") => {
            Err(Problem::new("this `{` is not closed").on_line(line_at(text, start)))
        }
        _ => Ok(()),
    }
}

pub fn check_module(module: &Module) -> Result<(), Problem> {
    let has_bindings =
        module.global_variables.iter().any(|(_, global)| global.space != naga::AddressSpace::Private);
    if has_bindings || !(module.overrides.is_empty() && module.entry_points.is_empty()) {
        Err(Problem::new("a node has no bindings, overrides or entry points; make each value a pin"))
    } else if module.types.iter().any(|(_, ty)| ty.inner.size(module.to_ctx()) > MOST_BYTES_IN_A_VALUE) {
        Err(Problem::new(format!("an array or a struct takes at most {} KiB", MOST_BYTES_IN_A_VALUE >> 10)))
    } else if largest_function(module) > MOST_OPERATIONS {
        Err(Problem::new(format!(
            "with each call written out, the code comes to more than the limit of {MOST_OPERATIONS} operations"
        )))
    } else {
        Ok(())
    }
}

fn largest_function(module: &Module) -> usize {
    // A function comes after those that it calls.
    let mut sizes = Vec::new();
    for (_, function) in module.functions.iter() {
        sizes.push(operations(&function.body, &sizes));
    }
    sizes.into_iter().max().unwrap_or(0)
}

fn operations(block: &Block, of_functions: &[usize]) -> usize {
    let of_block = |block: &Block| operations(block, of_functions);
    let of_statement = |statement: &Statement| match statement {
        Statement::Emit(expressions) => expressions.clone().count(),
        Statement::Call { function, .. } => of_functions[function.index()].saturating_add(1),
        Statement::Block(inner) => of_block(inner),
        Statement::If { accept: first, reject: second, .. }
        | Statement::Loop { body: first, continuing: second, .. } => {
            of_block(first).saturating_add(of_block(second))
        }
        Statement::Switch { cases, .. } => {
            cases.iter().map(|case| of_block(&case.body)).fold(0, usize::saturating_add)
        }
        _ => 1,
    };
    block.iter().map(of_statement).fold(0, usize::saturating_add)
}
