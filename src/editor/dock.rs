//! Where the panels are. They can be dragged by their tabs, and stay where they were put.

use egui::{Color32, Stroke, Ui, Visuals, WidgetText};
use egui_tiles::{
    Behavior, Container, Linear, LinearDir, SimplificationOptions, TabState, Tile, TileId, Tiles, Tree,
    UiResponse,
};
use serde::{Deserialize, Serialize};

use super::theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pane {
    Graph,
    Viewport,
    Presets,
    Outliner,
    Look,
    Scene,
    Wgsl,
    Code,
    Sweep,
    Picture,
    Puppet,
}

impl Pane {
    fn title(self) -> String {
        match self {
            Self::Wgsl => "Generated WGSL".into(),
            Self::Code => "Code node".into(),
            Self::Sweep => "Light sweep".into(),
            _ => format!("{self:?}"),
        }
    }

    /// The others are always somewhere, if only behind another tab.
    fn is_optional(self) -> bool {
        matches!(self, Self::Wgsl | Self::Code | Self::Sweep | Self::Picture | Self::Puppet)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Dock {
    /// The one with the graph, and the one in which the viewport takes its place.
    trees: [Tree<Pane>; 2],
    #[serde(skip)]
    pub is_large: bool,
    /// Whether it differs from what was last stored.
    #[serde(skip)]
    pub has_changed: bool,
}

impl Default for Dock {
    fn default() -> Self {
        let tree = |is_large: bool| {
            let mut tiles = Tiles::default();
            let mut tabs = |panes: &[Pane]| {
                let panes = panes.iter().map(|pane| tiles.insert_pane(*pane)).collect();
                tiles.insert_tab_tile(panes)
            };
            let [presets, outliner, viewport] =
                [Pane::Presets, Pane::Outliner, Pane::Viewport].map(|pane| tabs(&[pane]));
            let settings = tabs(&[Pane::Look, Pane::Scene]);
            let graph = (!is_large).then(|| tabs(&[Pane::Graph]));
            let mut split =
                |across, parts, share| tiles.insert_container(Linear::new_binary(across, parts, share));
            let left = split(LinearDir::Vertical, [presets, outliner], 0.62);
            let rest = match graph {
                Some(graph) => [(graph, 0.58), (split(LinearDir::Vertical, [viewport, settings], 0.56), 0.3)],
                None => [(viewport, 0.66), (settings, 0.22)],
            };
            let mut row = Linear::new(LinearDir::Horizontal, vec![left, rest[0].0, rest[1].0]);
            [(left, 0.12), rest[0], rest[1]]
                .into_iter()
                .for_each(|(tile, share)| row.shares.set_share(tile, 3.0 * share));
            Tree::new(egui::Id::new(("dock", is_large)), tiles.insert_container(row), tiles)
        };
        Self { trees: [false, true].map(tree), is_large: false, has_changed: false }
    }
}

impl Dock {
    /// Whether a stored one has every panel that cannot be opened again.
    pub fn is_whole(&self) -> bool {
        let has_all = |(own, usual): (&Tree<Pane>, &Tree<Pane>)| {
            usual.tiles.tiles().all(|tile| {
                if let Tile::Pane(pane) = tile { own.tiles.find_pane(pane).is_some() } else { true }
            })
        };
        self.trees.iter().zip(&Self::default().trees).all(has_all)
    }

    pub fn is_showing(&self, pane: Pane) -> bool {
        let tree = &self.trees[usize::from(self.is_large)];
        tree.active_tiles().iter().any(|tile| tree.tiles.get_pane(tile) == Some(&pane))
    }

    /// Brings it to the front. One that is closed opens under the graph, or under the large viewport.
    pub fn reveal(&mut self, pane: Pane) {
        self.is_large &= !matches!(pane, Pane::Graph | Pane::Code | Pane::Puppet);
        let Tree { tiles, .. } = &mut self.trees[usize::from(self.is_large)];
        if tiles.find_pane(&pane).is_none() {
            let holder = |tiles: &Tiles<Pane>, pane: Pane| tiles.parent_of(tiles.find_pane(&pane)?);
            let new = tiles.insert_pane(pane);
            let mates: &[Pane] = match pane {
                // The strip is low, and is of most use beside the others.
                Pane::Sweep => &[],
                Pane::Puppet => &[Pane::Graph],
                _ => &[Pane::Wgsl, Pane::Code, Pane::Picture],
            };
            let beside = mates.iter().find_map(|mate| holder(tiles, *mate));
            if let Some(Tile::Container(tabs)) = beside.and_then(|tabs| tiles.get_mut(tabs)) {
                tabs.add_child(new);
            } else if let Some(above) = holder(tiles, Pane::Graph).or(holder(tiles, Pane::Viewport))
                && let Some(moved) = tiles.remove(above)
            {
                let parts = [tiles.insert_new(moved), tiles.insert_tab_tile(vec![new])];
                let column = Linear::new_binary(
                    LinearDir::Vertical,
                    parts,
                    if pane == Pane::Sweep { 0.78 } else { 0.66 },
                );
                tiles.insert(above, Tile::Container(Container::Linear(column)));
            }
            self.has_changed = true;
        }
        self.trees[usize::from(self.is_large)]
            .make_active(|_, tile| matches!(tile, Tile::Pane(own) if *own == pane));
    }

    pub fn toggle(&mut self, pane: Pane) {
        if !self.is_showing(pane) {
            return self.reveal(pane);
        }
        let tree = &mut self.trees[usize::from(self.is_large)];
        self.has_changed |= tree.tiles.find_pane(&pane).map(|tile| tree.remove_recursively(tile)).is_some();
    }

    pub fn show(&mut self, ui: &mut Ui, contents: &mut dyn FnMut(&mut Ui, Pane)) {
        let mut panels = Panels { contents, has_changed: &mut self.has_changed };
        self.trees[usize::from(self.is_large)].ui(&mut panels, ui);
    }
}

struct Panels<'a> {
    contents: &'a mut dyn FnMut(&mut Ui, Pane),
    has_changed: &'a mut bool,
}

impl Behavior<Pane> for Panels<'_> {
    fn pane_ui(&mut self, ui: &mut Ui, _: TileId, pane: &mut Pane) -> UiResponse {
        ui.set_clip_rect(ui.max_rect());
        (self.contents)(ui, *pane);
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, pane: &Pane) -> WidgetText {
        pane.title().into()
    }

    fn is_tab_closable(&self, tiles: &Tiles<Pane>, tile: TileId) -> bool {
        tiles.get_pane(&tile).is_some_and(|pane| pane.is_optional())
    }

    fn on_tab_close(&mut self, _: &mut Tiles<Pane>, _: TileId) -> bool {
        *self.has_changed = true;
        true
    }

    fn on_edit(&mut self, action: egui_tiles::EditAction) {
        *self.has_changed |= action != egui_tiles::EditAction::TabSelected;
    }

    fn simplification_options(&self) -> SimplificationOptions {
        SimplificationOptions { all_panes_must_have_tabs: true, ..Default::default() }
    }

    fn gap_width(&self, _: &egui::Style) -> f32 {
        2.0
    }

    fn min_size(&self) -> f32 {
        110.0
    }

    fn tab_bar_color(&self, _: &Visuals) -> Color32 {
        theme::TAB_BAR
    }

    fn tab_outline_stroke(&self, _: &Visuals, _: &Tiles<Pane>, _: TileId, _: &TabState) -> Stroke {
        Stroke::NONE
    }

    fn tab_bar_hline_stroke(&self, _: &Visuals) -> Stroke {
        Stroke::NONE
    }

    fn tab_text_color(&self, _: &Visuals, _: &Tiles<Pane>, _: TileId, state: &TabState) -> Color32 {
        if state.active { theme::TEXT } else { theme::DIM }
    }
}
