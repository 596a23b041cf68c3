fn main() -> std::process::ExitCode {
    common::run::<day2022_12::Puzzle>()
}
