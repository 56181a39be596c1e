//! A folder of `src` uses only those above it in the architecture page's table.

use std::path::Path;

use celgraph::document::files_below;

#[test]
fn folders_depend_one_way() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = std::fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let rows = page.lines().filter_map(|line| Some(line.strip_prefix("| `")?.split_once('`')?.0));
    let order: Vec<&str> =
        rows.filter(|name| *name != "src/" && root.join("src").join(name).is_dir()).collect();
    for entry in root.join("src").read_dir().unwrap().flatten().filter(|entry| entry.path().is_dir()) {
        let rank = order.iter().position(|name| entry.file_name() == *name);
        let below = &order[rank.unwrap_or_else(|| panic!("{entry:?} is not in the table")) + 1..];
        for file in files_below(&entry.path(), ".rs") {
            let text = std::fs::read_to_string(&file).unwrap();
            for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
                let used = below.iter().find(|name| line.contains(&format!("crate::{name}")));
                assert!(used.is_none() && !line.contains("crate::{"), "{}: {line}", file.display());
            }
        }
    }
}
