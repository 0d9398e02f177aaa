fn main() -> std::process::ExitCode {
    minerva::cli::main()
}
