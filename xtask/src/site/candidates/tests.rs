use itertools::Itertools;

use super::*;

/// The likeliest examples, as `text:part1:part2`. In `parts`, `[x|y]` is a block of two lines,
/// `*x*` an emphasised value and `` `x` `` a plain one, and each line is a paragraph or, after a
/// `-`, a list item.
fn likeliest(input: &str, parts: &[&str]) -> String {
    let wrap = |line: String, mark, open, close| {
        let pieces = line.split(mark).enumerate();
        pieces
            .map(|(at, it)| if at % 2 == 1 { format!("{open}{it}{close}") } else { it.into() })
            .join("")
    };
    let block = |line: &str| {
        let line =
            wrap(wrap(line.into(), '`', "<code>", "</code>"), '*', "<code><em>", "</em></code>");
        let line = line.replace('|', "\n").replace('[', "<pre>").replace(']', "</pre>");
        line.strip_prefix("- ")
            .map_or(format!("<p>{line}</p>"), |it| format!("<ul><li>{it}</li></ul>"))
    };
    let article = |part: &&str| {
        let question = if part.ends_with('?') { "" } else { "<p>What of `2020`?</p>" };
        format!("<article>{}{question}</article>", part.lines().map(block).join(""))
    };
    let examples = of(&Page::parse(&parts.iter().map(article).join("")), input);
    let show = |it: &Candidate| {
        let [one, two] = Part::BOTH.map(|part| it.answer(part).unwrap_or_default());
        format!("{}:{one}:{two}", it.text)
    };
    examples.iter().filter(|it| it.likeliest_for.is_some()).map(show).join(" ")
}

#[test]
fn each_way_of_giving_an_example_is_read() {
    for (text, expected) in [
        ("Toys: [d]\nFor example: [a]\nIn the example above: [w]\nSo *3*, for *Bob*.", "a:3:"),
        ("An example: [a]\nIt has *1*.\nA larger example: [b]\nIt has *2*.", "b:2:"),
        ("For example: [a]\nIt has *5*.\nFor example, this one has *6*: [b]", "b:6:"),
        ("For example:\n- `abc` has `6`\n- `def` has `7` toys.", "def:7:"),
        ("Some examples:\n- This has `8`: [a]", "a:8:"),
        ("For example: [a]\nIn this example, the total is `9`, all of `x`.", "a:9:"),
        ("For example: [a]\nToy *4* wins. In this example, the answer is `2 + 4 = 6`.", "a:6:"),
    ] {
        assert_eq!(likeliest("", &[text]), expected, "{text}");
    }
}

#[test]
fn an_equation_gives_its_result_and_a_numeral_with_an_equals_sign_stays_whole() {
    for (value, answer) in [
        ("2=-1=0", "2=-1=0"),
        ("1=", "1="),
        ("20=12", "20=12"),
        ("1+2+39=42", "42"),
        ("6 * 7 = 42", "42"),
        ("50-8=42", "42"),
        ("time=42", "42"),
        ("12 - 2 = 10", "10"),
    ] {
        // `likeliest` reads `*` as emphasis.
        let text = format!("For example: [a]\nThat makes *{}*.", value.replace('*', "&#42;"));
        assert_eq!(likeliest("", &[&text]), format!("a:{answer}:"));
    }
}

#[test]
fn an_ambiguous_page_gives_no_likely_answer() {
    for text in [
        "For example: [a]\nIn this example, the total is `0`.",
        "For example: [a]\nIn this example, the total is `1`.",
        "For example: [a]\nA box holds `12`.",
        "For example: [a]\nIt has *3* dolls and *4* cars.",
        "For example: [a]\nAnother example: [b => 3]\nIt has *3*.",
        "For example: [a]\nYour actual list has *500*.",
    ] {
        assert_eq!(likeliest("", &[text]), "a::", "{text}");
    }
    for text in [
        "For example: [ #|###]\nIt has *2*.",
        "For example: [Initial state: 12]\nIt has *2*.",
        "For example: [-- turn 1 --|ab]\nIt has *2*.",
        "For example: [ab  The first toy goes.]\nIt has *2*.",
    ] {
        assert_eq!(likeliest("", &[text]), "", "{text}");
    }
}

#[test]
fn part_2s_answer_goes_to_the_example_that_it_is_about() {
    let one = "For example: [a]\nIt has *2*.\nAnother example: [b]\nIt has *6*.";
    for (two, expected) in [
        ("The example above now has *7*.", "b:6:7"),
        ("The example above now has *0*.", "b:6:0"),
        ("The example above still has *6*.", "b:6:"),
        ("There are *1000* rounds now.", "b:6:"),
        ("The first example now has *7*.", "a:2:7 b:6:"),
        ("The examples above have *7*.", "b:6:"),
        ("For example: [c]\nIt has *7*.", "b:6: c::7"),
        ("For example: [c1]\nIt has *7*.", "b:6: c1::7"),
        ("For example: [b]\nIt has *7*.", "b:6:7"),
        ("For example: [b => 3 + 4]\nIt has *7*.", "b:6:7"),
    ] {
        assert_eq!(likeliest("", &[one, two]), expected, "{two}");
    }
}

const MAP: &str = "#..#.\n.#...\n...##";

#[test]
fn the_example_is_what_looks_like_the_input() {
    let (map, walk) = ("The map: [#...#]", "For example, here is one walk: [#ooo#]");
    let total = "In this example, the walks add up to *12*.";
    let walk = &format!("{walk}\n{total}");
    assert_eq!(likeliest(MAP, &[&format!("{map}\n{walk}")]), "#...#:12:");

    let one = &format!("{map}\nIt has *3* gaps.");
    for (two, expected) in [
        (walk.as_str(), "#...#:3:12"),
        ("The elves dig on: [#...#...#]\nNow there are *6*.", "#...#:3: #...#...#::6"),
        ("The map above grows: [#...#...#]\nNow there are *6*.", "#...#:3:6"),
        ("Fill it in: [##.##]\nNow there are *6*.", "#...#:3:6"),
        ("For example: [#ooo#]\nThe real number of trips is exactly *987654*.", "#...#:3:"),
    ] {
        assert_eq!(likeliest(MAP, &[one, two]), expected, "{two}");
    }
}

#[test]
fn blocks_are_compared_with_the_input_by_their_characters_and_lines() {
    let (maze, list) = ("#.S#\n".repeat(30), "12,".repeat(50));
    for (input, text, expected) in [
        ("1\t2\n3\t4", "Boxes: [a b]\nSizes: [5  6|7  8]\nSo *9*.", "5  6\n7  8:9:"),
        (&maze, "The maze: [#S.]\nFor example, a way: [#SO]\nSo *9*.", "#S.:9:"),
        (&list, "Toys: [1,2,|3]\nSo *9*.", "1,2,\n3:9:"),
        (&list, "Suppose the list is `1,2,3`: [1 then 2]\nThat makes *6*.", "1,2,3:6:"),
        (&list, "For example, you would see: [#.|.#]\nSo *9*.", ""),
        ("a\n\nb", "For example: [c|d]\nWith its toys: [c||e]\nSo *9*.", "c\n\ne:9:"),
        ("a unit", "For example: [1,2]\nSo *9*.", "1,2:9:"),
    ] {
        assert_eq!(likeliest(input, &[text]), expected, "{text}");
    }
}

#[test]
fn a_number_in_the_final_question_is_not_taken_for_the_answer() {
    let closing = "The two lightest give *19*. Your list is longer; take the *500* lightest. What do they weigh?";
    assert_eq!(likeliest("7\n8", &[&format!("Weights: [9|10|30]\n{closing}")]), "9\n10\n30:19:");
}
