//! Every preset to every target, from the look in memory to its files in memory.

use celgraph::export::{Target, Unsupported};
use celgraph::library::Library;

use crate::set::presets;
use crate::table::row;
use crate::timing::{median, time};

pub fn run() {
    let presets = presets();
    for target in Target::ALL {
        let times = presets.iter().map(|(name, look)| {
            let export = || {
                target.export_with(look, Library::builtin(), name, Unsupported::LeaveOut).expect("it exports")
            };
            (median((0..9).map(|_| time(export))), name)
        });
        let (slowest, name) = times.max_by(|a, b| a.0.total_cmp(&b.0)).expect("there are presets");
        row(format!("To `{}`, the slowest preset: `{name}`", target.name()), slowest, "ms").at_most(20.0);
    }
}
