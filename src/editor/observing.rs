//! What can be read of the editor from outside, as tests and benchmarks do to drive it.

use super::{Editor, Side};
use crate::document::Name;
use crate::look::Look;
use crate::puppet::Puppet;
use crate::render::HotSwap;
use crate::scene::Scene;

impl Editor {
    /// That of the tab in front.
    pub fn look(&self) -> &Look {
        self.tabs.open().look()
    }

    /// The look, or the group that was entered.
    pub fn graph(&self) -> &Look {
        self.tabs.open().graph()
    }

    pub fn selected_nodes(&self) -> Vec<Name> {
        self.tabs.current().canvas.selection().into_iter().collect()
    }

    pub fn scene(&self) -> &Scene {
        self.scene.scene()
    }

    pub fn hot_swap(&self) -> &HotSwap {
        &self.swap
    }

    /// Whether nothing is being built, drawn, read or written on another thread.
    pub fn is_idle(&self) -> bool {
        !self.is_drawing()
            && self.code_guard.is_idle()
            && self.loader.status().is_none()
            && self.baking.is_idle()
            && self.fonts.is_idle()
            && self.live_link.is_idle()
            && self.reading_picture.is_none()
            && self.commands.is_empty()
    }

    /// Where a pin's socket is on the screen.
    pub fn pin_position(&self, node: &str, side: Side, pin: &str) -> Option<egui::Pos2> {
        self.tabs.current().canvas.pin_position(node, side, pin)
    }

    /// On the screen.
    pub fn node_rect(&self, node: &str) -> Option<egui::Rect> {
        self.tabs.current().canvas.node_rect(node)
    }

    /// A point on the selection's handle for axis 0, 1 or 2.
    pub fn handle_position(&self, axis: usize) -> Option<egui::Pos2> {
        self.viewport.handle_position(axis)
    }

    /// Where a bone of the workspace's puppet ends in the viewport.
    pub fn bone_position(&self, bone: &str) -> Option<egui::Pos2> {
        self.viewport.bone_ends.get(self.puppet()?.bones.get_index_of(bone)?).copied()
    }

    pub fn viewport_rect(&self) -> egui::Rect {
        self.viewport.rect()
    }

    pub fn canvas_rect(&self) -> egui::Rect {
        self.tabs.current().canvas.rect()
    }

    /// Where a point of the drawings is on the workspace's board.
    pub fn board_position(&self, point: glam::Vec2) -> egui::Pos2 {
        self.puppets.board.to_screen(point)
    }

    /// The one that the workspace shows.
    pub fn puppet(&self) -> Option<&Puppet> {
        self.current_puppet().map(|(_, open)| &open.figure().puppet)
    }
}
