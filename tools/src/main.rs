//! `warband-map`: edit, generate, convert and check maps.
#![forbid(unsafe_code)]

fn main() -> std::process::ExitCode {
    warband_tools::cli::main()
}
