//! Makes assets of a look's shaders and images, once each. A debug build also follows the shaders' files.

use std::collections::HashMap;
use std::path::Path;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{Code, Worn, images};

/// By addresses inside a look's static. What that only points to may be merged with another look's.
#[derive(Resource, Default)]
pub struct Loaded {
    shaders: HashMap<usize, LoadedShader>,
    maps: HashMap<(usize, usize), Vec<Handle<Image>>>,
}

struct LoadedShader {
    code: &'static Code,
    handle: Handle<Shader>,
    /// What its file held when it was last read.
    text: String,
}

#[derive(SystemParam)]
pub struct Loader<'w> {
    loaded: ResMut<'w, Loaded>,
    shaders: ResMut<'w, Assets<Shader>>,
    pictures: ResMut<'w, Assets<Image>>,
}

impl Loader<'_> {
    pub fn shader(&mut self, code: &'static Code) -> Handle<Shader> {
        let load = || LoadedShader { code, handle: self.shaders.add(code.shader(code.text.to_owned())), text: code.text.to_owned() };
        self.loaded.shaders.entry(std::ptr::from_ref(code).addr()).or_insert_with(load).handle.clone()
    }

    pub fn maps(&mut self, worn: &Worn) -> Vec<Handle<Image>> {
        let (textures, values) = (worn.description.textures, worn.material_values());
        let load = || textures.iter().zip(values.images).map(|(texture, png)| self.pictures.add(images::load(texture, *png))).collect();
        self.loaded.maps.entry((std::ptr::from_ref(worn.description).addr(), worn.material)).or_insert_with(load).clone()
    }
}

impl Code {
    fn shader(&self, text: String) -> Shader {
        // Bevy finds a shader by its path, and looks in two folders may share a name.
        Shader::from_wesl(text, format!("{}/{}", self.module, self.file))
    }
}

/// A shader's first line sums up what the compiled module has to agree with.
pub fn reload(mut loaded: ResMut<Loaded>, mut shaders: ResMut<Assets<Shader>>) {
    for LoadedShader { code, handle, text } in loaded.shaders.values_mut() {
        // A module's path starts from the workspace, which is at or above the package.
        let mut paths = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().map(|root| root.join(code.module).with_file_name(code.file));
        let Some(new) = paths.find_map(|path| std::fs::read_to_string(path).ok()).filter(|new| new != text) else { continue };
        if new.lines().next() == code.text.lines().next() {
            _ = shaders.insert(&*handle, code.shader(new.clone()));
        } else {
            warn!("{} has other parameters, textures or passes now. Build again to see it.", code.file);
        }
        *text = new;
    }
}
