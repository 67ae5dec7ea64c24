//! The `treinta` command.

fn main() -> std::process::ExitCode {
    cotejo::treinta_main()
}
