//! The `caliz` command.

fn main() -> std::process::ExitCode {
    cotejo::caliz_main()
}
