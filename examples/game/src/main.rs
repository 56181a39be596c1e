const SHADER: &str = include_str!(concat!(env!("OUT_DIR"), "/hero.wgsl"));
const MANIFEST: &str = include_str!(concat!(env!("OUT_DIR"), "/hero.json"));

fn main() {
    println!("hero: {} lines of WGSL, and a manifest of {} bytes", SHADER.lines().count(), MANIFEST.len());
}
