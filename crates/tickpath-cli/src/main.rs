//! The `tickpath` command.

fn main() -> std::process::ExitCode {
    tickpath_cli::run(std::env::args_os()).into()
}
