fn main() {
    // `include_dir!` does not notice added or removed files by itself.
    println!("cargo::rerun-if-changed=nodes");
    println!("cargo::rerun-if-changed=presets");
    println!("cargo::rerun-if-changed=shaders");
}
