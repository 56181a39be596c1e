//! Checks the plain stages with glslang and spirv-val.

use std::path::Path;
use std::process::Command;

use celgraph::export::Target;
use celgraph::library::Library;
use serde_json::Value as Json;

use crate::looks::Sample;
use crate::run;
use crate::verdict::Outcome;

pub fn compile(samples: &[Sample], folder: &Path) -> Vec<Outcome> {
    let pairs = samples.iter().flat_map(|sample| {
        [Target::Glsl, Target::Hlsl, Target::Spirv, Target::Msl].map(|target| (sample, target))
    });
    let judge = |(sample, target): (&Sample, Target)| Outcome {
        look: sample.name.clone(),
        case: target.name().to_owned(),
        is_preset: sample.is_preset,
        is_partial: false,
        percent: 0.0,
        cause: None,
        failure: check(sample, target, folder).err(),
        reference: Default::default(),
    };
    pairs.map(judge).collect()
}

fn check(sample: &Sample, target: Target, folder: &Path) -> Result<(), String> {
    let export = target
        .export(&sample.whole, Library::builtin(), &sample.name)
        .map_err(|problems| problems[0].to_string())?;
    let written = export.write(folder).unwrap();
    let manifest: Json = serde_json::from_slice(&std::fs::read(written.last().unwrap()).unwrap()).unwrap();
    for (entry, file) in manifest["stages"].as_object().unwrap() {
        let path = folder.join(file.as_str().unwrap());
        match target {
            Target::Glsl => _ = run(Command::new("glslangValidator").arg(path))?,
            Target::Hlsl => _ = hlsl_to_spirv(&path, entry, entry.contains("_vertex_"), &[])?,
            Target::Spirv => {
                _ = run(Command::new("spirv-val").args(["--target-env", "vulkan1.0"]).arg(path))?
            }
            // There is no Metal compiler outside macOS.
            _ => assert!(std::fs::read_to_string(path).unwrap().contains(&format!(" {entry}("))),
        }
    }
    Ok(())
}

pub fn hlsl_to_spirv(path: &Path, entry: &str, is_vertex: bool, flags: &[String]) -> Result<Vec<u8>, String> {
    let binary = path.with_extension("checked");
    let mut glslang = Command::new("glslangValidator");
    glslang
        .args(["-D", "-V", "-S", if is_vertex { "vert" } else { "frag" }, "-e", entry])
        .args(flags)
        .arg(path)
        .arg("-o")
        .arg(&binary);
    let said = run(&mut glslang)?;
    // It only warns of a missing entry point.
    if said.contains("Entry point not found") {
        return Err(said);
    }
    run(Command::new("spirv-val").arg(&binary))?;
    Ok(std::fs::read(binary).unwrap())
}
