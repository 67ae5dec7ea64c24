//! The `cotejo` command.

fn main() -> std::process::ExitCode {
    cotejo::cotejo_main()
}
