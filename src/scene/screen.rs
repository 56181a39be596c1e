//! The one look whose screen effects apply, and whether the scene needs a geometry buffer.

use super::{Costume, GROUND, Scene, Slot};
use crate::compile::{Setting, Wants};
use crate::document::{Name, Problem};
use crate::library::Library;
use crate::look::{Look, LookFile};

/// Stands among the materials for the screen effects.
pub const SCREEN: Slot = (GROUND, Name::new_static("screen effects"));

/// Adds a costume for the screen effects. They are those of the look that the scene names for them, which is
/// `named`, or else those of the first look with any that a material wears. Warns if the look that is being
/// edited has effects that do not show.
pub(super) fn add_effects<'a>(
    costumes: &mut Vec<Costume<'a>>,
    scene: &Scene,
    named: Option<(&'a Look, Option<&'a LookFile>)>,
) -> Option<Problem> {
    let wants = |look: &Look| Wants::of(look, Library::builtin());
    let worn: Vec<Wants> = costumes.iter().map(|costume| wants(&costume.look)).collect();
    let screen = if scene.screen.is_some() {
        named.map(|(look, file)| Costume::plain(look, file)).map(|costume| (wants(&costume.look), costume))
    } else {
        let first = worn.iter().zip(&*costumes).find(|(wants, _)| wants.has_screen);
        first.map(|(wants, costume)| (*wants, costume.clone()))
    };
    let shows_edited = screen.as_ref().is_some_and(|(_, costume)| costume.file.is_none());
    let edits_effects =
        worn.iter().zip(&*costumes).any(|(wants, costume)| wants.has_screen && costume.file.is_none());
    let screen = screen.filter(|(wants, _)| wants.has_screen);
    let has_geometry = worn.iter().any(|wants| wants.materials_read_geometry)
        || screen.as_ref().is_some_and(|(wants, _)| wants.screen_reads_geometry);
    costumes.iter_mut().for_each(|costume| costume.setting.has_geometry = has_geometry);
    if let Some((_, mut costume)) = screen {
        (costume.setting, costume.slots) = (
            Setting { is_screen: true, lights: scene.shining().count(), ..Setting::default() },
            vec![SCREEN],
        );
        costumes.push(costume);
    }
    let message = "this look's Screen node does not show: the scene has the screen effects of another look";
    (edits_effects && !shows_edited).then(|| Problem::new(message))
}
