//! `warband-map`: edit, generate, convert and check maps.

fn main() -> std::process::ExitCode {
    warband_tools::cli::main()
}
