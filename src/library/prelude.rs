//! The types and helpers that every node file can use.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

use super::item::{Item, Linker};
use super::needs::{Needs, is_from_host};
use super::split::{Declaration, declarations};
use crate::document::{Name, suggest};

const TEXT: &str = concat!(
    include_str!("../../shaders/prelude/context.wgsl"),
    include_str!("../../shaders/prelude/results.wgsl"),
    include_str!("../../shaders/prelude/maths.wgsl"),
    include_str!("../../shaders/prelude/color.wgsl"),
    include_str!("../../shaders/prelude/shading.wgsl"),
    include_str!("../../shaders/prelude/noise.wgsl"),
    include_str!("../../shaders/prelude/scene.wgsl"),
    include_str!("../../shaders/prelude/readers.wgsl"),
);

pub(super) struct Prelude {
    declarations: Vec<Declaration<'static>>,
    by_name: FxHashMap<&'static str, usize>,
    items: Vec<Option<Arc<Item>>>,
}

pub(super) static PRELUDE: LazyLock<Prelude> = LazyLock::new(|| {
    let declarations = declarations(TEXT);
    let mut linker = Linker::new(&declarations);
    // The readers and the host's functions only stand in for the real ones, so they do not link.
    let mut link = |name: &str| linker.link(name).ok().flatten().filter(|_| !is_from_host(name));
    let items = declarations.iter().map(|found| link(found.name)).collect();
    let by_name = declarations.iter().enumerate().map(|(index, found)| (found.name, index)).collect();
    Prelude { declarations, by_name, items }
});

/// What `context` or `context.<name>` means as a pin's default.
#[derive(Debug)]
pub enum ContextValue {
    Whole,
    Member(Name),
    /// Worked out by the prelude function `context_<name>`.
    Derived(Name, Arc<Item>),
}

impl ContextValue {
    pub fn needs(&self) -> Needs {
        match self {
            Self::Whole => Needs::empty(),
            Self::Member(name) => Needs::of_member(name),
            Self::Derived(_, function) => function.needs,
        }
    }
}

impl Prelude {
    fn get(&self, name: &str) -> Option<&Declaration<'static>> {
        self.by_name.get(name).map(|&index| &self.declarations[index])
    }

    pub fn names<'a>(&self) -> impl Iterator<Item = &'a str> {
        self.declarations.iter().map(|found| found.name)
    }

    /// A linker for `own` declarations, which share the prelude's items with every other file.
    pub fn linker<'a>(&'a self, own: &'a [Declaration<'a>], suffix: String) -> Linker<'a> {
        let mut linker = Linker::new(self.declarations.iter().chain(own));
        let linked = self.declarations.iter().zip(&self.items);
        linker.linked.extend(linked.filter_map(|(found, item)| Some((found.name, item.clone()?))));
        if !suffix.is_empty() {
            own.iter().for_each(|found| _ = linker.linked.remove(found.name));
        }
        linker.suffix = suffix;
        linker
    }

    /// The text that naga needs after a file of `own` declarations: only what they use, for speed.
    ///
    /// Each helper comes in its vertex form, so a node that naga finds fragment-only really is.
    pub fn text_for(&self, own: &[Declaration<'_>]) -> String {
        let mut text = String::new();
        let mut included: Vec<&str> = own.iter().map(|found| found.name).collect();
        let mut pending: Vec<&Declaration<'_>> = own.iter().collect();
        while let Some(user) = pending.pop() {
            for index in 0..user.tokens.len() {
                let Some(used) = self.get(user.token(index)) else { continue };
                if used.name == user.name || !user.refers_to(index, used) || included.contains(&used.name) {
                    continue;
                }
                let form = self.get(&format!("{}_vertex", used.name)).unwrap_or(used);
                text += "\n";
                text += &form.text.replacen(form.name, used.name, 1);
                included.push(used.name);
                pending.push(form);
                // The constants of a choice type are its options, whether or not the node names them.
                pending.extend(self.declarations.iter().filter(|other| {
                    let is_option = other.token(0) == "const" && other.token(3) == used.name;
                    let is_new = is_option && !included.contains(&other.name);
                    if is_new {
                        text += other.text;
                        included.push(other.name);
                    }
                    is_new
                }));
            }
        }
        text
    }

    /// How the prelude spells the type of `context.<name>`.
    pub fn context_type(&self, name: &str) -> Option<&str> {
        let after = |found: &Declaration<'static>, marks: [&str; 2]| {
            let at = (0..found.tokens.len()).find(|&at| [found.token(at), found.token(at + 1)] == marks)?;
            Some(found.token(at + 2))
        };
        let derived = self.get(&format!("context_{name}")).and_then(|function| after(function, ["-", ">"]));
        derived.or_else(|| after(self.get("Context")?, [name, ":"]))
    }

    pub fn context_value(&self, name: &str) -> Result<ContextValue, String> {
        let members = super::context_members();
        let function = self.by_name.get(&*format!("context_{name}")).and_then(|&at| self.items[at].clone());
        match function {
            Some(function) => Ok(ContextValue::Derived(name.into(), function)),
            None if members.contains(&name) => Ok(ContextValue::Member(name.into())),
            None => Err(format!("the context has no {name:?}{}", suggest(name, members.iter().copied()))),
        }
    }
}

/// The named declarations of one of our own shader files or of the prelude, linked to all they use.
pub fn link_with_prelude(text: &str, names: &[&str]) -> Vec<Arc<Item>> {
    let own = declarations(text);
    let mut linker = PRELUDE.linker(&own, String::new());
    let link =
        |name: &&str| linker.link(name).ok().flatten().expect("our shaders declare what we ask of them");
    names.iter().map(link).collect()
}
