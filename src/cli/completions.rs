use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{Arguments, Outcome, print};

#[derive(Args)]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Outcome {
        // Not straight to stdout, where a failed write would panic.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "celgraph", &mut script);
        print(String::from_utf8_lossy(&script).trim_end());
        Ok(())
    }
}
