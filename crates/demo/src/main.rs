//! The `warband` program.
#![forbid(unsafe_code)]

fn main() -> std::process::ExitCode {
    warband_demo::main()
}
