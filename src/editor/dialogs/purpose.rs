use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Align2, vec2};
use egui_file_dialog::FileDialog;

use crate::document::{Name, Place, has_ending};
use crate::editor::baking::Bake;
use crate::model;
use crate::scene::Slot;
use crate::value::Picture;

/// What a file is being chosen for.
#[derive(Clone, Debug)]
pub enum Purpose {
    OpenLook,
    OpenModel,
    OpenScene,
    AddModel,
    /// For the model of this name.
    ModelFile(Name),
    Clips(Name),
    /// For a model, or for one of its materials.
    LookFor(Name, Option<Name>),
    SaveLook,
    /// A copy of the look that holds all it needs.
    Pack,
    /// The look's own group of this id.
    SaveGroup(Name),
    SaveScene,
    /// The one that the scene names so.
    SavePuppet(PathBuf),
    NewPuppet,
    /// A folder of them.
    SvgViews,
    /// To take tones from, or to compare with.
    Picture {
        compares: bool,
    },
    Export(crate::export::Target),
    /// The folder for the looks of the model of this name.
    Import(Name),
    Capture,
    /// Several, for a face map.
    Masks,
    Baked(Bake),
    /// The image on a pin or parameter of the look.
    Texture(Place),
    /// The image in a slot of a material.
    SlotTexture(Slot, Name),
    /// A material's own image for a parameter.
    ValueTexture(Slot, Name),
}

impl Purpose {
    pub(super) fn file_dialog(&self, file_name: &str, folder: Option<&Path>) -> FileDialog {
        let (title, kind, extensions): (_, _, &[&str]) = match self {
            Self::OpenLook => ("Open a look", "Looks and groups", &["look.ron", "group.ron"]),
            Self::LookFor(..) => ("Open a look", "Looks", &["look.ron"]),
            Self::OpenModel | Self::ModelFile(_) => ("Open a model", "Models", model::EXTENSIONS),
            Self::AddModel => ("Add a model", "Models", model::EXTENSIONS),
            Self::Clips(_) => ("Take clips from a file", "Models with clips", &["glb", "gltf", "fbx", "vrm"]),
            Self::OpenScene => ("Open a scene", "Scenes", &["scene.ron"]),
            Self::SaveLook | Self::SaveGroup(_) => {
                ("Save the look", "Looks and groups", &["look.ron", "group.ron"])
            }
            Self::Pack => ("Save a copy that holds its images, groups and nodes", "Looks", &["look.ron"]),
            Self::SavePuppet(_) | Self::NewPuppet => ("Save the puppet", "Puppets", &["puppet.ron"]),
            Self::SvgViews => ("Import a folder with front.svg, side.svg and other views", "Folders", &[]),
            Self::SaveScene => ("Save the scene", "Scenes", &["scene.ron"]),
            Self::Export(_) => ("Export into a folder, now and on each save", "Folders", &[]),
            Self::Import(_) => ("Import the materials as looks, into a folder", "Folders", &[]),
            Self::Capture => ("Save the capture", "Pictures", &["png", "ppm", "gif", "apng"]),
            Self::Masks => ("Add masks", "Images", Picture::EXTENSIONS),
            Self::Baked(Bake::FaceMap) => ("Save the face map", "PNG images", &["png"]),
            Self::Baked(Bake::Normals) => ("Save the model", "Models", crate::bake::normals::EXTENSIONS),
            Self::Picture { .. } | Self::Texture(_) | Self::SlotTexture(..) | Self::ValueTexture(..) => {
                ("Choose an image", "Images", Picture::EXTENSIONS)
            }
        };
        let fits = move |path: &Path| {
            extensions.iter().any(|extension| has_ending(path, &format!(".{extension}")))
                || (kind == "Models" && crate::puppet::is_puppet(path))
        };
        let mut dialog = FileDialog::new()
            .title(title)
            .anchor(Align2::CENTER_CENTER, vec2(0.0, 0.0))
            .default_size(vec2(720.0, 420.0))
            .default_file_name(file_name)
            .add_file_filter(kind, Arc::new(fits))
            .default_file_filter(kind);
        if let Some(folder) = folder {
            dialog = dialog.initial_directory(folder.to_owned());
        }
        match self {
            Self::SaveLook
            | Self::Pack
            | Self::SaveScene
            | Self::SavePuppet(_)
            | Self::NewPuppet
            | Self::Capture
            | Self::Baked(_) => dialog.save_file(),
            Self::Masks => dialog.select_multiple(),
            Self::Export(_) | Self::Import(_) | Self::SvgViews => {
                let label = if matches!(self, Self::Export(_)) { "Export" } else { "Import" };
                dialog.labels_mut().open_button = label.into();
                dialog.select_directory();
            }
            _ => dialog.select_file(),
        }
        dialog
    }
}
