fn main() -> std::process::ExitCode {
    celgraph::cli::run()
}
