fn main() -> std::process::ExitCode {
    scopelink::cli::main()
}
