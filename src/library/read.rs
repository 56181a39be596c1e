//! A node's text to its definition.

use std::collections::BTreeSet;

use naga::{Handle, Module, ScalarKind, TypeInner, VectorSize};

use super::annotation::{self, InputNote};
use super::code::{self, Author};
use super::item::Linker;
use super::needs::{Needs, Reading};
use super::prelude::{ContextValue, PRELUDE};
use super::split::{Declaration, declarations, lex};
use super::{
    ChoiceOption, Definition, InputPin, InvalidWgsl, NodeFile, OutputPin, PinDefault, limits, validate_wgsl,
};
use crate::document::text::line_at;
use crate::document::{Problem, Source, likely_meant, suggest};
use crate::value::{Attribute, Type, Value};

impl Definition {
    pub(super) fn parse(file: &NodeFile, author: Author) -> Result<Self, Problem> {
        let own = declarations(&file.text);
        if author != Author::Library {
            limits::check_text(&file.text, &own)?;
        }
        let text = format!("{}\n{}", file.text, PRELUDE.text_for(&own));
        let (module, info) = validate_wgsl(&text, true).map_err(|InvalidWgsl { message, spans }| {
            let blamed = spans.iter().rfind(|span| span.start < file.text.len());
            let at = blamed.map_or(file.text.trim_end().len(), |span| span.start);
            Problem::new(explained(message, &file.text)).on_line(line_at(&text, at))
        })?;

        limits::check_module(&module)?;
        let is_typed = author == Author::CodeNode;
        let name = if is_typed { code::main_function(&own)?.to_owned() } else { format!("node_{}", file.id) };
        let found = module.functions.iter().find(|(_, function)| function.name.as_ref() == Some(&name));
        let ((handle, function), declaration) = found
            .zip(own.iter().find(|declaration| declaration.name == name))
            .ok_or_else(|| Problem::new(format!("the file needs a function called {name}")))?;
        let comments = module.doc_comments.as_deref().cloned().unwrap_or_default();
        let line = line_at(&file.text, declaration.text.as_ptr().addr() - file.text.as_ptr().addr());
        // A message about a doc comment starts by quoting it.
        let problem = |message: String| {
            let quoted = message.trim_prefix('`').split(['`', ':']).next().unwrap_or_default();
            let noted = file.text.lines().take(line).enumerate().filter(|(_, own)| {
                let rest = annotation::strip(own.trim()).strip_prefix(quoted);
                rest.is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '\t', '=', ':']))
            });
            Problem::new(&message).on_line(noted.last().map_or(line, |(at, _)| at + 1))
        };
        // naga drops the doc comments that follow a plain comment.
        let headings =
            lex(&file.text).map(|range| &file.text[range]).filter(|token| token.starts_with("//!"));
        let mut header = annotation::header(headings).map_err(problem)?;
        if header.title.is_empty() && !is_typed {
            return Err(Problem::new("the file needs a `//! @title` line"));
        } else if header.output.is_some() && author != Author::Library {
            return Err(problem("`@output` is only for built-in nodes".into()));
        } else if header.title.is_empty() {
            header.title = format!("Code: {name}");
        }
        let notes = annotation::function_notes(&declaration.comment).map_err(problem)?;

        let parameters: Vec<&str> = function.arguments.iter().filter_map(|a| a.name.as_deref()).collect();
        let noted = notes.inputs.iter().map(|note| note.name);
        if let Some(stray) = noted.clone().find(|name| !parameters.contains(name)) {
            let hint = suggest(stray, parameters.iter().copied());
            return Err(problem(format!("@in {stray}: the function has no such parameter{hint}")));
        } else if !is_typed && !noted.eq(parameters.iter().copied()) {
            let expected = parameters.join(", ");
            return Err(problem(format!("the @in lines must list the parameters in order: {expected}")));
        }
        let mut linker = PRELUDE.linker(&own, author.suffix(&file.text));
        let mut inputs = Vec::new();
        for (argument, &name) in function.arguments.iter().zip(&parameters) {
            let guess =
                || code::default_for(name, &module.types[argument.ty], pin_type(&module.types[argument.ty]));
            let pin = match notes.inputs.iter().find(|note| note.name == name) {
                Some(note) => input_pin(&module, argument.ty, note, declaration, &mut linker),
                None => {
                    let note = InputNote { name, default: &guess(), range: None, neutral: None, help: "" };
                    input_pin(&module, argument.ty, &note, declaration, &mut linker)
                }
            };
            inputs.push(pin.map_err(|reason| problem(format!("@in {name}: {reason}")))?);
        }

        let output_pin = |name: &str, ty: Handle<naga::Type>, help: String| {
            let ty = pin_type(&module.types[ty]).filter(|ty| ty.is_numeric());
            let ty =
                ty.ok_or_else(|| problem(format!("the output {name} has no type that a wire carries")))?;
            Ok::<_, Problem>(OutputPin { name: name.into(), ty, help })
        };
        let mut outputs = Vec::new();
        let mut result_struct = None;
        if let Some(result) = &function.result {
            if let naga::Type { name: Some(name), inner: TypeInner::Struct { members, .. } } =
                &module.types[result.ty]
            {
                result_struct = linker.link(name).map_err(Problem::new)?;
                for (index, member) in members.iter().enumerate() {
                    let lines = comments.struct_members.get(&(result.ty, index));
                    let help = lines.map(|lines| annotation::paragraph(lines)).unwrap_or_default();
                    outputs.push(output_pin(member.name.as_deref().unwrap_or_default(), member.ty, help)?);
                }
            } else {
                outputs.push(output_pin("out", result.ty, String::new())?);
            }
        }

        let handles = inputs
            .iter()
            .enumerate()
            .filter_map(|(index, pin)| Some((index, pin.name.as_str(), pin.reading?)));
        let function =
            linker.link_with_handles(declaration, &handles.collect::<Vec<_>>()).map_err(problem)?;
        let mut needs = function.needs;
        needs.set(Needs::PIXELS, !info[handle].available_stages.contains(naga::valid::ShaderStages::VERTEX));
        if header.is_for_surface {
            needs |= Needs::PIXELS | Needs::MESH;
        }
        Ok(Self {
            defers: inputs.iter().any(|pin| pin.reading.is_some() && pin.ty.is_some_and(Type::is_numeric)),
            id: file.id.clone(),
            category: file.category.clone(),
            title: header.title,
            keywords: header.keywords,
            help: notes.help,
            inputs,
            outputs,
            result_struct,
            output_kind: header.output,
            needs,
            meshless: header.meshless,
            is_switch: header.is_switch,
            function,
        })
    }
}

fn pin_type(ty: &naga::Type) -> Option<Type> {
    Some(match (ty.name.as_deref(), &ty.inner) {
        (Some("T"), _) => Type::Generic,
        (Some("Color"), _) => Type::Color,
        (Some("Texture"), _) => Type::Texture,
        (Some("Ramp"), _) => Type::Ramp,
        (Some("Curve"), _) => Type::Curve,
        (Some(_), TypeInner::Scalar(scalar)) if scalar.kind == ScalarKind::Sint => Type::Choice,
        (_, &TypeInner::Scalar(naga::Scalar::BOOL)) => Type::Bool,
        (_, &TypeInner::Scalar(naga::Scalar::F32)) => Type::Float,
        (_, &TypeInner::Vector { size, scalar: naga::Scalar::F32 }) => match size {
            VectorSize::Bi => Type::Vec2,
            VectorSize::Tri => Type::Vec3,
            VectorSize::Quad => Type::Vec4,
        },
        _ => return None,
    })
}

fn input_pin(
    module: &Module,
    handle: Handle<naga::Type>,
    note: &InputNote<'_>,
    function: &Declaration<'_>,
    linker: &mut Linker<'_>,
) -> Result<InputPin, String> {
    let ty = pin_type(&module.types[handle]);
    let mut options = Vec::new();
    if ty == Some(Type::Choice) {
        // The option `red` of `Channel` is the constant `CHANNEL_RED`.
        for (_, constant) in module.constants.iter().filter(|(_, constant)| constant.ty == handle) {
            let name = constant.name.as_deref().unwrap_or_default();
            let option = name.split_once('_').map_or(name, |(_, option)| option).to_lowercase();
            options.extend(linker.link(name)?.map(|constant| ChoiceOption {
                name: option.into(),
                constant,
                attribute: Attribute::named(name),
            }));
        }
    }
    let default = match (note.default.strip_prefix("context."), ty) {
        (None, None) if note.default == "context" => PinDefault::Context(ContextValue::Whole),
        (Some(_), Some(ty)) if !ty.is_numeric() => return Err(format!("the context has no {}", ty.label())),
        (Some(name), _) => PinDefault::Context(PRELUDE.context_value(name)?),
        (None, None) => return Err("a pin is an f32, a vector, a Color, a bool, a Texture, a Ramp or a Curve, or else defaults to the context".into()),
        (None, Some(Type::Choice)) if note.default.is_empty() && !options.is_empty() => {
            PinDefault::Value(Value::Choice(options[0].name.clone()))
        }
        (None, Some(Type::Choice)) if options.iter().any(|option| option.name == note.default) => {
            PinDefault::Value(Value::Choice(note.default.into()))
        }
        (None, Some(Type::Choice)) => return Err(format!("its type has no option {:?}", note.default)),
        (None, Some(ty)) if ty.is_numeric() && !note.default.ends_with(')') => {
            PinDefault::Value(Value::from_short(note.default)?)
        }
        (None, Some(ty)) => match Value::from_ron(note.default, &Source::Builtin(String::new()))? {
            value if value.image_file().is_some_and(|image| image.read_bytes(0).is_err()) => {
                return Err("a default cannot name an image file; set the path in the look".into());
            }
            value if value.ty() == ty => PinDefault::Value(value),
            _ => return Err(format!("the default must be a {}", ty.label())),
        },
    };
    let neutral = note.neutral.map(Value::from_short).transpose()?.map_or([1.0; 4], |value| value.to_vec4());
    let mut uses = (0..function.tokens.len()).filter(|&at| function.token(at + 2) == note.name);
    let reading = uses.find_map(|at| Reading::by(function.token(at))).or(match ty {
        Some(Type::Texture) => Some(Reading::Texture),
        Some(Type::Ramp) => Some(Reading::Ramp),
        Some(Type::Curve) => Some(Reading::Curve),
        _ => None,
    });
    let is_readable = match reading {
        Some(Reading::Texture | Reading::Table) => ty == Some(Type::Texture),
        Some(Reading::Ramp) => ty == Some(Type::Ramp),
        Some(Reading::Curve) => ty == Some(Type::Curve),
        Some(_) => ty.is_some_and(Type::is_numeric),
        None => true,
    };
    if !is_readable {
        return Err("it is passed to the reader of another type".into());
    }
    Ok(InputPin {
        reading,
        name: note.name.into(),
        ty,
        default,
        range: note.range,
        options,
        neutral,
        help: note.help.into(),
    })
}

/// naga's message, in plainer words or with the name that was likely meant.
fn explained(message: String, code: &str) -> String {
    if message.contains("`return` expression None") {
        return "the function can end without a `return`".into();
    }
    let unknown =
        message.strip_prefix("no definition in scope for identifier: ").map(|name| name.trim_matches('`'));
    let meant = unknown.and_then(|unknown| {
        let own: BTreeSet<&str> =
            lex(code).map(|range| &code[range]).filter(|word| *word != unknown).collect();
        likely_meant(unknown, own.into_iter().chain(PRELUDE.names()))
    });
    meant.map_or_else(|| message.clone(), |meant| format!("{message}; did you mean {meant:?}?"))
}
