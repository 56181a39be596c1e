//! Declarations as templates, from which the compiler writes a copy per type, stage and texture.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::members::{Members, members_of_tokens};
use super::needs::{Needs, Reading, is_from_host};
use super::operation::Operation;
use super::split::Declaration;
use crate::value::Type;

/// Which copy of a template is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    /// What `T` stands for.
    pub ty: Type,
    pub vertex: bool,
}

impl Variant {
    pub const PLAIN: Self = Self { ty: Type::Float, vertex: false };

    /// The variants for which a file can give a function of its own, named with the variant's suffix.
    const OVERRIDABLE: [Self; 4] = [
        Self { ty: Type::Vec2, vertex: false },
        Self { ty: Type::Vec3, vertex: false },
        Self { ty: Type::Vec4, vertex: false },
        Self { ty: Type::Float, vertex: true },
    ];

    pub fn write_suffix(self, out: &mut String) {
        out.push_str(["", "_vec2", "_vec3", "_vec4"][self.ty.components() - 1]);
        if self.vertex {
            out.push_str("_vertex");
        }
    }

    /// The names of the functions that would replace `name` in each variant.
    pub(super) fn override_names(name: &str) -> impl Iterator<Item = (Self, String)> {
        Self::OVERRIDABLE.into_iter().map(move |variant| {
            let mut name = name.to_owned();
            variant.write_suffix(&mut name);
            (variant, name)
        })
    }
}

#[derive(Debug)]
pub enum Piece {
    Text(String),
    OwnName,
    /// `T`.
    GenericType,
    Use(Arc<Item>),
    /// The function that reads this input pin.
    Reader(usize),
}

#[derive(Debug, Default)]
pub struct Item {
    pub name: String,
    pub pieces: Vec<Piece>,
    overrides: Vec<(Variant, Arc<Item>)>,
    /// With all that it uses.
    pub needs: Needs,
    /// Those that its own text may read.
    pub members: Members,
    /// Each copy of a user's code has its own items, which share their names.
    pub is_users: bool,
    operation: Option<Operation>,
    varies_by_type: bool,
    varies_by_stage: bool,
}

impl Item {
    /// `variant` without the differences that do not affect this item, so that equal copies are shared.
    pub fn relevant(&self, variant: Variant) -> Variant {
        let ty = match variant.ty {
            _ if !self.varies_by_type => Type::Float,
            Type::Color => Type::Vec3,
            ty => ty,
        };
        Variant { ty, vertex: variant.vertex && self.varies_by_stage }
    }

    /// The function that its file gives for this variant, if any.
    pub fn replacement(&self, variant: Variant) -> Option<&Self> {
        let variant = self.relevant(variant);
        self.overrides.iter().find(|(overridden, _)| *overridden == variant).map(|(_, item)| &**item)
    }

    pub fn operation(&self, variant: Variant) -> Option<Operation> {
        self.replacement(variant).unwrap_or(self).operation
    }

    pub fn write_name(&self, variant: Variant, out: &mut String) {
        out.push_str(&self.name);
        self.relevant(variant).write_suffix(out);
    }
}

/// Turns declarations into items that point at what they use. They must be free of cycles.
pub(super) struct Linker<'a> {
    declarations: FxHashMap<&'a str, &'a Declaration<'a>>,
    /// The same, already linked, for declarations that come from the prelude.
    pub linked: FxHashMap<&'a str, Arc<Item>>,
    /// Added to the name of each item that it makes.
    pub suffix: String,
}

impl<'a> Linker<'a> {
    pub fn new(declarations: impl IntoIterator<Item = &'a Declaration<'a>>) -> Self {
        Self {
            declarations: declarations.into_iter().map(|found| (found.name, found)).collect(),
            linked: FxHashMap::default(),
            suffix: String::new(),
        }
    }

    pub fn link(&mut self, name: &str) -> Result<Option<Arc<Item>>, String> {
        if let Some(item) = self.linked.get(name) {
            return Ok(Some(item.clone()));
        }
        let Some(&declaration) = self.declarations.get(name) else { return Ok(None) };
        let item = Arc::new(self.link_with_handles(declaration, &[])?);
        self.linked.insert(declaration.name, item.clone());
        Ok(Some(item))
    }

    /// `handles` are the index and name of each pin that is passed to a reader. They leave the function's
    /// parameters, and each read of one becomes a call to a function made for what is on that pin.
    pub fn link_with_handles(
        &mut self,
        declaration: &Declaration<'_>,
        handles: &[(usize, &str, Reading)],
    ) -> Result<Item, String> {
        let help = declaration.comment.iter().take_while(|line| !line.starts_with('@'));
        let mut item = Item {
            name: [declaration.name, &self.suffix].concat(),
            pieces: vec![Piece::Text(
                help.map(|line| format!("// {line}").trim_end().to_owned() + "\n").collect(),
            )],
            overrides: Vec::new(),
            is_users: !self.suffix.is_empty(),
            needs: handles.iter().map(|handle| handle.2.needs()).collect(),
            members: (0..declaration.tokens.len())
                .fold(0, |read, at| read | members_of_tokens([at, at + 1].map(|at| declaration.token(at)))),
            // A user's own function can have a builtin's name.
            operation: self.suffix.is_empty().then(|| Operation::of(declaration)).flatten(),
            varies_by_type: false,
            varies_by_stage: handles.iter().any(|handle| handle.2 == Reading::Texture),
        };
        let handle_at = |index: usize| handles.iter().find(|handle| handle.1 == declaration.token(index));
        let mut copied = 0;
        let mut index = 0;
        while let Some(range) = declaration.tokens.get(index) {
            let token = declaration.token(index);
            let mut taken = 1;
            let mut pieces = Vec::new();
            item.needs |= Needs::of_tokens([2, 1, 0].map(|back| declaration.token(index.wrapping_sub(back))));
            if let Some(reading) = Reading::by(token) {
                let handle = handle_at(index + 2).filter(|handle| handle.2 == reading).ok_or_else(|| {
                    format!(
                        "{token} works only in the node's own function, on a pin that is read in no other way"
                    )
                })?;
                pieces = vec![Piece::Reader(handle.0), Piece::Text("(".into())];
                taken = 4;
            } else if handle_at(index).is_some() && declaration.token(index - 1) != "." {
                if declaration.token(index + 1) != ":" {
                    return Err(format!("the pin {token} can only be passed to its reader"));
                }
                taken = if declaration.token(index + 3) == "," { 4 } else { 3 };
            } else if declaration.refers_to(index, declaration) {
                pieces.push(Piece::OwnName);
            } else if token == "T"
                && self.declarations.get(token).is_some_and(|alias| alias.token(0) == "alias")
            {
                item.varies_by_type = true;
                pieces.push(Piece::GenericType);
            } else if !is_from_host(token)
                && self.declarations.get(token).is_some_and(|other| declaration.refers_to(index, other))
                && let Some(used) = self.link(token)?
            {
                item.needs |= used.needs;
                item.varies_by_type |= used.varies_by_type;
                item.varies_by_stage |= used.varies_by_stage;
                pieces.push(Piece::Use(used));
            } else {
                index += 1;
                continue;
            }
            item.pieces.push(Piece::Text(declaration.text[copied..range.start].to_owned()));
            item.pieces.extend(pieces);
            index += taken;
            copied = if taken == 1 { range.end } else { declaration.tokens[index].start };
        }
        item.pieces.push(Piece::Text(declaration.text[copied..].to_owned() + "\n\n"));

        for (variant, name) in Variant::override_names(declaration.name) {
            if let Some(replacement) = self.link(&name)? {
                item.varies_by_stage |= variant.vertex;
                item.varies_by_type |= !variant.vertex;
                item.overrides.push((variant, replacement));
            }
        }
        Ok(item)
    }
}
