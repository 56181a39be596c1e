/// Leaves room for a number and an extension within the 255 bytes that systems allow.
const MOST_BYTES: usize = 80;
const WINDOWS_DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// Any text as a file's name without its extension, which is valid on every system and names no folder.
pub fn safe_stem(text: &str, fallback: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '-').filter(|word| !word.is_empty());
    let joined = words.collect::<Vec<_>>().join("_");
    let stem = joined[..joined.floor_char_boundary(MOST_BYTES)].trim_start_matches('-');
    let device = stem.trim_end_matches(char::is_numeric).to_lowercase();
    match stem {
        "" => fallback.to_owned(),
        _ if WINDOWS_DEVICES.contains(&device.as_str()) => format!("{stem}_"),
        _ => stem.to_owned(),
    }
}
