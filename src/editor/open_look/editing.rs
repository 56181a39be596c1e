//! The one door for changes. It turns edits of the shown graph into edits of the whole look.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::OpenLook;
use crate::document::{Name, Reversible};
use crate::editor::canvas;
use crate::library::Library;
use crate::look::{Body, Edit, Input, Kind, Kinds, Look, Overrides, Shelf};
use crate::value::Value;

impl OpenLook {
    /// The error tells the artist why nothing was changed.
    pub fn apply(&mut self, edits: Vec<Edit>, shelf: &Shelf) -> Result<(), String> {
        let edits: Vec<Edit> = edits.into_iter().map(|edit| self.detaching(edit)).collect();
        let is_tweak = matches!(&edits[..], [edit] if self.is_tweak(edit));
        let changes_picture = edits.iter().any(Edit::changes_picture);
        let used_before = edits.iter().any(Edit::changes_structure).then(|| self.used_kinds());
        let is_new =
            |edit: &Edit| matches!(edit, Edit::Node(name, Some(_)) if !self.graph().nodes.contains_key(name));
        let adds_nodes = edits.iter().any(is_new);
        let edits = match &self.look.parent {
            Some(_) => self.as_overrides(edits)?,
            None => self.out_of_group(edits),
        };
        if adds_nodes {
            self.history.end_gesture();
        }
        self.history.apply(&mut self.look, edits);
        let Some(used_before) = used_before else {
            self.refresh(changes_picture, !is_tweak);
            return Ok(());
        };
        self.relink(shelf);
        let kinds = Kinds::of(&self.look, Library::builtin());
        let is_in_itself = |(id, group): &(Name, &Look)| {
            kinds.used_by(group.nodes.values().map(|node| &node.kind)).contains(id)
        };
        if adds_nodes && self.groups_around().iter().any(is_in_itself) {
            self.undo(shelf);
            self.history.forget_redo();
            return Err("A group cannot contain itself.".into());
        }
        let (used, is_own) = (self.used_kinds(), |id: &&Name| {
            self.look.kinds.get(*id).is_some_and(|kind| kind.file.is_none())
        });
        let unused: Vec<Edit> =
            used_before.difference(&used).filter(is_own).map(|id| Edit::Kind(id.clone(), None)).collect();
        self.history.amend(&mut self.look, unused);
        self.refresh(true, true);
        Ok(())
    }

    /// As [`Self::apply`], for edits of the whole look while a group is shown.
    pub fn apply_outside(&mut self, edits: Vec<Edit>, shelf: &Shelf) -> Result<(), String> {
        let path = std::mem::take(&mut self.path);
        self.entered = None;
        let outcome = self.apply(edits, shelf);
        self.enter(path);
        outcome
    }

    pub fn end_gesture(&mut self) {
        self.history.end_gesture();
    }

    pub fn forget_redo(&mut self) {
        self.history.forget_redo();
    }

    pub fn undo(&mut self, shelf: &Shelf) {
        self.history.undo(&mut self.look);
        self.relink(shelf);
    }

    pub fn redo(&mut self, shelf: &Shelf) {
        self.history.redo(&mut self.look);
        self.relink(shelf);
    }

    /// Shows the inside of these group nodes, as far as they exist.
    pub fn enter(&mut self, path: Vec<Name>) {
        self.path = path;
        self.refresh(false, true);
    }

    /// The group that was entered, and the one that the file is, with their ids.
    pub fn groups_around(&self) -> Vec<(Name, &Look)> {
        let entered = self.entered.as_ref().map(|(id, group)| (id.clone(), group));
        entered.into_iter().chain(self.look.is_group.then(|| (self.title().into(), &self.look))).collect()
    }

    /// Takes in what other files now hold.
    pub fn relink(&mut self, shelf: &Shelf) {
        let is_untouched = !self.history.can_undo() && !self.has_unsaved_work();
        let file = if is_untouched { self.source.as_ref() } else { self.home() }.cloned();
        let (old_kinds, old_parent) =
            (self.look.kinds.clone(), self.look.parent.as_ref().and_then(|own| own.file.clone()));
        shelf.link(&mut self.look, file.as_ref());
        for (id, kind) in &mut self.look.kinds {
            if let (Body::Group(new), Some(old)) = (&mut kind.body, old_kinds.get(id).and_then(Kind::group))
                && (kind.file.is_some() || old_kinds[id].file.is_some())
                && !std::ptr::eq(old, &**new)
            {
                Arc::make_mut(new).answer_to_names_of(old);
            }
        }
        self.look.follow_pins(None);
        // A rename in another file is no step of this history, so its steps have to follow.
        for edit in
            self.history.edits_mut().filter(|_| self.look.kinds.values().any(|kind| kind.file.is_some()))
        {
            if let Edit::Input(node, pin, _) = edit
                && let Some(kind) = self
                    .look
                    .nodes
                    .get(node)
                    .and_then(|node| self.look.kinds.get(&node.kind))
                    .filter(|kind| kind.file.is_some())
                && let Some(current) = kind.group().and_then(|group| group.parameter_known_as(pin))
            {
                *pin = current.clone();
            }
        }
        if let Some((old, parent)) = old_parent.zip(self.look.parent.as_ref()) {
            let mut known = Look { parameters: self.look.parameters.clone(), ..Look::default() };
            known.answer_to_names_of(&old.look);
            let current =
                |(name, own): (Name, _)| (known.parameter_known_as(&name).cloned().unwrap_or(name), own);
            let parameters = parent.overrides.parameters.clone().into_iter().map(current).collect();
            let overrides = Overrides { parameters, ..parent.overrides };
            if overrides != parent.overrides {
                self.look.set_overrides(overrides);
            }
        }
        self.refresh(true, true);
    }

    fn refresh(&mut self, changes_picture: bool, changes_boxes: bool) {
        self.revision.picture += u64::from(changes_picture);
        self.revision.boxes += u64::from(changes_boxes);
        if changes_picture && changes_boxes {
            self.survey = OnceCell::new();
        }
        if changes_boxes {
            self.unsupported = OnceCell::new();
        }
        self.look.layout.extend(canvas::place_missing(&self.look));
        let (mut graph, mut id) = (&self.look, None);
        let mut step = |name: &&Name| {
            let kind = &graph.nodes.get(*name)?.kind;
            (graph, id) = (self.look.kinds.get(kind)?.group()?, Some(kind.clone()));
            Some(())
        };
        let depth = self.path.iter().take_while(|name| step(name).is_some()).count();
        self.path.truncate(depth);
        self.entered = id.map(|id| (id, Look { kinds: self.look.kinds.clone(), ..graph.clone() }));
        if let Some((_, group)) = &mut self.entered {
            group.layout.extend(canvas::place_missing(group));
        }
    }

    fn used_kinds(&self) -> BTreeSet<Name> {
        let ids =
            self.look.nodes.values().map(|node| &node.kind).filter(|id| self.look.kinds.contains_key(*id));
        Kinds::of(&self.look, Library::builtin()).used_by(ids).into_iter().cloned().collect()
    }

    /// Whether it only gives a number, a colour, a ramp or a curve another value.
    fn is_tweak(&self, edit: &Edit) -> bool {
        let (old, new) = match edit {
            Edit::ParameterValue(name, new) => (self.graph().parameters.get(name).map(|own| &own.value), new),
            Edit::Input(node, pin, Some(Input::Value(new))) => match self.graph().input(node, pin) {
                Some(Input::Value(old)) => (Some(old), new),
                _ => return false,
            },
            _ => return false,
        };
        old.is_some_and(|old| old.ty() == new.ty())
            && !matches!(new, Value::Bool(_) | Value::Choice(_) | Value::Texture(_))
    }

    /// A parameter that is given a value of its own no longer follows the project's.
    fn detaching(&self, edit: Edit) -> Edit {
        let parameters = &self.graph().parameters;
        match edit {
            Edit::ParameterValue(name, value)
                if parameters.get(&name).is_some_and(|own| own.shared.is_some()) =>
            {
                let mut parameters = parameters.clone();
                (parameters[&name].value, parameters[&name].shared) = (value, None);
                Edit::Parameters(parameters)
            }
            edit => edit,
        }
    }

    fn out_of_group(&self, edits: Vec<Edit>) -> Vec<Edit> {
        let Some((id, mut group)) = self.entered.clone() else { return edits };
        edits.into_iter().for_each(|edit| _ = edit.apply(&mut group));
        self.look.edits_by(|look| {
            look.kinds = std::mem::take(&mut group.kinds);
            look.kinds.insert(id.clone(), Kind::own_group(group.clone()));
            look.follow_pins(Some(&id));
            // No other file can use this group's pins.
            group.forget_names_not_in(&Look::default());
            look.kinds.insert(id, Kind::own_group(group));
        })
    }

    fn as_overrides(&self, edits: Vec<Edit>) -> Result<Vec<Edit>, String> {
        let refusal = || {
            "A variant takes its graph from its parent. Change a parameter here, or edit the parent."
                .to_owned()
        };
        let parent = self.look.parent.as_ref().filter(|_| self.entered.is_none()).ok_or_else(refusal)?;
        let mut overrides = parent.overrides.clone();
        let mut convert = |edit| {
            match edit {
                Edit::Description(_) | Edit::Targets(_) | Edit::Overrides(_) => return Ok(edit),
                Edit::State(state) => overrides.state = Some(state),
                Edit::ParameterValue(name, value) => _ = overrides.parameters.insert(name, value.into()),
                Edit::Parameters(new) if new.keys().eq(self.look.parameters.keys()) => {
                    for ((name, new), old) in new.into_iter().zip(self.look.parameters.values()) {
                        if (&new.value, &new.shared) != (&old.value, &old.shared) {
                            overrides.parameters.insert(
                                name,
                                crate::look::Parameter { shared: new.shared, ..new.value.into() },
                            );
                        }
                    }
                }
                _ => return Err(refusal()),
            }
            Ok(Edit::Overrides(overrides.clone()))
        };
        edits.into_iter().map(&mut convert).collect()
    }
}
