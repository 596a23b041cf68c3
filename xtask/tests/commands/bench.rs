use crate::scratch::Scratch;

#[test]
fn each_stage_of_the_default_input_gets_a_time_unless_it_is_wrong() {
    let scratch = Scratch::new().with_puppet("2019-01");
    scratch.run("bench").is(1, "no input to time");
    scratch.case("2019-01/example", "panic", "");
    scratch.case("2019-01/sample", "checked", "part1 = 'false'");
    let done = scratch.run("bench 2019");
    let row: Vec<_> =
        done.is(0, "part 2").stdout.lines().nth(1).unwrap().split_whitespace().collect();
    let ["2019-01", "sample", parse, part1, "-", total] = row[..] else { panic!("{row:?}") };
    assert!([parse, part1, total].iter().all(|time| time.ends_with('s')), "{row:?}");

    scratch.case("2019-01/input", "say 2", "part1 = 1");
    scratch.run("bench").is(1, "input part 1: expected \"1\", but got \"2\"");
}
