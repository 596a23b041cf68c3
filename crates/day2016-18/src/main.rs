fn main() -> std::process::ExitCode {
    common::run::<day2016_18::Puzzle>()
}
