fn main() -> std::process::ExitCode {
    prd_tables_cli::main()
}
