use std::path::PathBuf;

use clap::Args;

use crate::bake::normals::{Channel, OutlineNormals};
use crate::cli::{Outcome, print, warn};
use crate::document::Progress;

#[derive(Args)]
pub struct BakeNormals {
    /// A model's path, or a built-in model's name
    model: PathBuf,
    /// A .glb, or a .vrm
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// uv2 to uv4 for the octahedral encoding, or color1 to color8 for xyz * 0.5 + 0.5. Sets count from 1
    #[arg(long, default_value_t = OutlineNormals::default().channel)]
    channel: Channel,
    /// Write the channel although it holds data
    #[arg(long)]
    overwrite: bool,
}

impl BakeNormals {
    pub fn run(self) -> Outcome {
        let normals = OutlineNormals { channel: self.channel, overwrites: self.overwrite };
        normals.bake(&self.model, &self.output, &Progress::default())?.iter().for_each(warn);
        print(self.output.display());
        Ok(())
    }
}
