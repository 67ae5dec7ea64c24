//! The `minijuegos` command.

fn main() -> std::process::ExitCode {
    cotejo::minijuegos_main()
}
