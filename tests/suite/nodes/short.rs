use celgraph::document::Source;
use celgraph::look::{Input, Look, Node};
use celgraph::value::Value;

/// Nodes in short: `name: kind pin=value …; …`, where a name that is left out is the kind. A value is as for `--set`,
/// an option, `@node`, `@node.pin`, or a value as a look spells it, without spaces. A path in `maps/` is built in.
pub fn graph(text: &str) -> Look {
    let input = |text: &str| match text.strip_prefix('@') {
        Some(wire) => {
            wire.split_once('.').map_or(Input::wire(wire, "out"), |(node, pin)| Input::wire(node, pin))
        }
        None if text.ends_with(')') => Value::from_ron(text, &origin(text)).unwrap().into(),
        None => Value::from_short(text).unwrap_or(Value::Choice(text.into())).into(),
    };
    let nodes = text.split(';').map(|node| {
        let mut words = node.split_whitespace().peekable();
        let name = words.next_if(|word| word.ends_with(':')).map(|name| name.trim_end_matches(':'));
        let kind = words.next().unwrap();
        let inputs = words.map(|word| word.split_once('=').unwrap()).map(|(pin, value)| (pin, input(value)));
        (name.unwrap_or(kind).into(), Node::new(kind, inputs))
    });
    Look { nodes: nodes.collect(), ..Look::default() }
}

fn origin(value: &str) -> Source {
    if value.contains("\"maps/") {
        Source::Builtin(String::new())
    } else {
        Source::File("short.look.ron".into())
    }
}
