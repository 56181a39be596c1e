//! A look that names a parent, and stores only what it overrides.

use std::path::PathBuf;
use std::sync::Arc;

use indexmap::IndexMap;

use super::{Look, LookFile, Parameter, RenderState};
use crate::document::{Name, Place, Problem, suggest};
use crate::value::{Texture, Value};

#[derive(Clone, Debug, PartialEq)]
pub struct Parent {
    /// A file's path or a preset's name.
    pub reference: PathBuf,
    /// `None` until it is linked.
    pub file: Option<Arc<LookFile>>,
    pub overrides: Overrides,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overrides {
    /// Of each, only the value counts, or the project's value that it shares.
    pub parameters: IndexMap<Name, Parameter>,
    pub state: Option<RenderState>,
}

impl Look {
    /// A variant that is still to be linked.
    pub fn variant_of(reference: PathBuf) -> Self {
        Self {
            parent: Some(Parent { reference, file: None, overrides: Overrides::default() }),
            ..Self::default()
        }
    }

    /// The files that it inherits from, nearest first.
    pub fn ancestors(&self) -> impl Iterator<Item = &LookFile> {
        fn parent_of(look: &Look) -> Option<&LookFile> {
            look.parent.as_ref()?.file.as_deref()
        }
        std::iter::successors(parent_of(self), |file| parent_of(&file.look))
    }

    /// Returns the ones that it had.
    pub fn set_overrides(&mut self, overrides: Overrides) -> Overrides {
        let Some(parent) = &mut self.parent else { return overrides };
        let old = std::mem::replace(&mut parent.overrides, overrides);
        if let Some(file) = parent.file.clone() {
            self.inherit(file);
        }
        old
    }

    /// Takes all from the parent but the description, the targets and the overrides.
    pub(super) fn inherit(&mut self, file: Arc<LookFile>) {
        let Some(mut parent) = self.parent.take() else { return };
        let mut look = Self {
            description: std::mem::take(&mut self.description),
            targets: std::mem::take(&mut self.targets),
            is_packed: false,
            ..file.look.clone()
        };
        let current = |name: Name| look.parameter_known_as(&name).cloned().unwrap_or(name);
        let overrides = &mut parent.overrides;
        overrides.parameters =
            overrides.parameters.drain(..).map(|(name, own)| (current(name), own)).collect();
        for (name, own) in &overrides.parameters {
            match look.override_value(name, &own.value) {
                Ok(parameter) => parameter.shared.clone_from(&own.shared),
                Err(reason) => look
                    .faults
                    .push(Problem::at(Place::Parameter(name.clone()), format!("the parent {reason}"))),
            }
        }
        look.state = overrides.state.unwrap_or(look.state);
        *self = Self { parent: Some(Parent { file: Some(file), ..parent }), ..look };
    }

    /// Gives a parameter another value of its kind. The error completes a sentence about the look.
    pub fn override_value(&mut self, name: &str, value: &Value) -> Result<&mut Parameter, String> {
        let Some(current) = self.parameter_known_as(name).cloned() else {
            return Err(format!(
                "has no parameter {name:?}{}",
                suggest(name, self.parameters.keys().map(Name::as_str))
            ));
        };
        let parameter = &mut self.parameters[&current];
        parameter.value = match (&parameter.value, value) {
            (Value::Texture(old), Value::Texture(new)) => Value::Texture(Box::new(Texture::or(new, old))),
            (old, new) if old.ty().accepts(new.ty()) => new.converted(old.ty()),
            (old, new) => {
                return Err(format!("takes a {} for {name:?}, not a {}", old.ty().label(), new.ty().label()));
            }
        };
        Ok(parameter)
    }
}
