use std::path::PathBuf;

use clap::Args;

use super::git::git;
use super::{Outcome, print};
use crate::document::{Problem, Source, save_atomically};
use crate::look::{PROJECT_FILE, Project};

const ATTRIBUTES: [&str; 2] = ["*.look.ron merge=celgraph", "*.group.ron merge=celgraph"];

#[derive(Args)]
pub struct Init {
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
}

impl Init {
    pub fn run(self) -> Outcome {
        let file = self.folder.join(PROJECT_FILE);
        if !file.exists() {
            save_atomically(&file, Project::TEMPLATE.as_bytes())?;
            for folder in Project::load(&file)?.folders() {
                std::fs::create_dir_all(folder)
                    .map_err(|error| Problem::new(error).in_file(folder.display()))?;
            }
            print(file.display());
        }

        let attributes = self.folder.join(".gitattributes");
        let old =
            if attributes.exists() { Source::File(attributes.clone()).read_text(1)? } else { String::new() };
        let missing = ATTRIBUTES.iter().filter(|wanted| !old.lines().any(|line| line.trim() == **wanted));
        let added: String = missing.map(|line| format!("{line}\n")).collect();
        if !added.is_empty() {
            let line_break = if old.is_empty() || old.ends_with('\n') { "" } else { "\n" };
            save_atomically(&attributes, format!("{old}{line_break}{added}").as_bytes())?;
            print(attributes.display());
        }

        if git(&self.folder, None, &[&"rev-parse", &"--git-dir"]).is_err() {
            eprintln!(
                "This is no git repository. Run `celgraph init` again once it is, so that git merges looks by their nodes."
            );
            return Ok(());
        }
        // By its whole path, since a git client with a window may have another PATH.
        let program = std::env::current_exe()
            .map_err(Problem::new)?
            .to_string_lossy()
            .replace('\'', r"'\''")
            .replace('%', "%%");
        let driver = format!(
            "'{program}' merge %O %A %B %P || {{ git merge-file -L ours -L base -L theirs %A %O %B; exit 1; }}"
        );
        git(&self.folder, None, &[&"config", &"--local", &"merge.celgraph.driver", &driver])?;
        eprintln!(
            "Git now merges this clone's looks by their nodes. Run `celgraph init` once in each clone."
        );
        Ok(())
    }
}
