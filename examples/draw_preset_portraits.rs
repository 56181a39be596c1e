//! Draws `presets/portraits`, which the editor's list of presets shows. Run it after changing a preset.

use std::path::Path;
use std::sync::Arc;

use celgraph::look::{Presets, Shelf};
use celgraph::render::{DEFAULT_SAMPLES, Gpu, LookBuilder, Previews};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let gpu = Gpu::headless()?;
    let previews = Previews::new(&gpu, Arc::new(LookBuilder::new(&gpu, DEFAULT_SAMPLES)))?;
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("presets/portraits");
    std::fs::create_dir_all(&folder)?;
    for preset in Presets::default().list() {
        let portrait = previews
            .portrait(&Shelf::default().load(preset.source)?.look)
            .map_err(|mut problems| problems.remove(0))?;
        image::DynamicImage::from(portrait).into_rgb8().save(folder.join(format!("{}.png", preset.name)))?;
    }
    Ok(())
}
