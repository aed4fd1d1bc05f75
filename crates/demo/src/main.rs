//! The `warband` program.

fn main() -> std::process::ExitCode {
    warband_demo::main()
}
