//! Prints each figure as a row of Markdown, with what it is held against.

use std::fmt::Display;

#[derive(Clone, Copy)]
pub enum Goal {
    /// At most this many times the other's figure.
    Within(f64),
    /// At least this many times faster than the other.
    Faster(f64),
    /// The other is only there to compare with.
    None,
}

pub struct Row {
    what: String,
    ours: f64,
    unit: &'static str,
}

pub fn start(section: &str) {
    println!("\n### {section}\n\n| What | celgraph | Beside | Its figure | Ratio | Target | Met |");
    println!("| --- | ---: | --- | ---: | ---: | --- | --- |");
}

pub fn row(what: impl Display, ours: f64, unit: &'static str) -> Row {
    Row { what: what.to_string(), ours, unit }
}

pub fn not_measured(what: &str, needs: &str) {
    println!("| {what} | | Not measured: it needs {needs} | | | | |");
}

impl Row {
    pub fn beside(self, other: &str, theirs: f64, goal: Goal) {
        let ratio = self.ours / theirs;
        let (ratio, target) = match goal {
            Goal::Within(most) => {
                (format!("{ratio:.2} ×"), format!("Within {most} × | {}", verdict(ratio <= most)))
            }
            Goal::Faster(least) => (
                format!("{:.2} × faster", ratio.recip()),
                format!("{least} × faster | {}", verdict(ratio * least <= 1.0)),
            ),
            Goal::None => (format!("{ratio:.2} ×"), " |".into()),
        };
        println!(
            "| {} | {} | {other} | {} | {ratio} | {target} |",
            self.what,
            self.figure(self.ours),
            self.figure(theirs)
        );
    }

    pub fn at_most(self, limit: f64) {
        let (ours, unit) = (self.figure(self.ours), self.unit);
        println!(
            "| {} | {ours} | | | | At most {limit} {unit} | {} |",
            self.what,
            verdict(self.ours <= limit)
        );
    }

    pub fn alone(self) {
        println!("| {} | {} | | | | | |", self.what, self.figure(self.ours));
    }

    /// With three digits, unless it is a whole number.
    fn figure(&self, number: f64) -> String {
        let decimals = if number.fract() == 0.0 { 0.0 } else { 2.0 - number.abs().log10().floor() };
        format!("{number:.*} {}", decimals as usize, self.unit)
    }
}

fn verdict(is_met: bool) -> &'static str {
    if is_met { "Yes" } else { "**No**" }
}
