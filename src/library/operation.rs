//! Functions that are one operation, which the compiler writes in place of a call. Some drivers take longer to
//! inline the calls of a large look than to compile the rest.

use super::split::Declaration;

/// No compiler refuses these for the value of an argument, as long as another one is not a constant.
const OPERATORS: [(&str, &str); 3] = [("+", " + "), ("-", " - "), ("*", " * ")];
const BUILTINS: [&str; 16] = [
    "abs", "ceil", "cos", "cross", "distance", "dot", "floor", "fract", "length", "max", "min", "mix",
    "saturate", "sin", "step", "trunc",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    /// What stands between the two arguments.
    Operator(&'static str),
    Builtin(&'static str),
}

impl Operation {
    /// If the function only returns that of all its parameters, in their order.
    pub(super) fn of(function: &Declaration<'_>) -> Option<Self> {
        let tokens: Vec<&str> = (0..function.tokens.len()).map(|at| function.token(at)).collect();
        let (head, body) = tokens.split_at(tokens.iter().position(|token| *token == "{")?);
        let parameters: Vec<&str> =
            head.array_windows().filter(|[_, next]| *next == ":").map(|&[name, _]| name).collect();
        match body {
            ["{", "return", a, mark, b, ";", "}"] if parameters == [*a, *b] => {
                OPERATORS.into_iter().find(|(own, _)| own == mark).map(|(_, text)| Self::Operator(text))
            }
            ["{", "return", name, "(", list @ .., ")", ";", "}"] if list.concat() == parameters.join(",") => {
                BUILTINS.into_iter().find(|own| own == name).map(Self::Builtin)
            }
            _ => None,
        }
    }
}
