use super::*;
use crate::commands::bench::sample::FirstCall;
use crate::inputs::timings::Timing;

/// `source` after `day` got one star and took 1 ms to parse and 2 ms for part 1.
fn updated(source: &str, day: &str, input: &str) -> Updated {
    let line_end = if source.contains('\r') { "\r\n" } else { "\n" };
    update(source, 0..source.len(), line_end, &[measured(day, input)]).unwrap()
}

fn measured(day: &str, input: &str) -> Measured {
    Measured {
        day: day.parse().unwrap(),
        stars: 1,
        times: [Some(1), Some(2), None, Some(3)].map(|millis| millis.map(Duration::from_millis)),
        first_call: None,
        timing: Timing { input: input.to_owned(), ..Timing::default() },
    }
}

/// Checks the text after timing 2023-01, with both kinds of line ending, and returns the notes.
#[track_caller]
fn check(before: &str, after: &str) -> String {
    let crlf = |text: &str| text.replace('\n', "\r\n");
    assert_eq!(updated(before, "2023-01", "input").text, after);
    assert_eq!(updated(&crlf(before), "2023-01", "input").text, crlf(after));
    assert_eq!(updated(after, "2023-01", "input").text, after, "a second run changed it");
    updated(before, "2023-01", "input").notes.join("\n")
}

fn table(rows: &str) -> String {
    format!("\n| Day | Stars | Total |\n| - | - | - |\n{rows}\n")
}

/// Users have tables like this one, so it must open in every later release.
const RELEASED: &str = "
| Day | Stars | Parse | Part 1 | Part 2 | Total |
| --- | --- | --- | --- | --- | --- |
| 2019-01 (sample) (first call) |  | 500.0ms | 30.0µs | - | 0.5s |
| 2023-07 | ⭐⭐ | 1.0s | 2.0ms | - | 1.0s |
| Total | 2 | 1.5s | 2.0ms | - | 1.5s |
";

#[test]
fn a_released_table_gets_a_new_day_in_order_and_in_its_totals() {
    let new = "| 2020-02 (example) | ⭐ | 1.0ms | 2.0ms | - | 3.0ms |\n| 2023-07";
    let expected =
        RELEASED.replace("| 2023-07", new).replace("2 | 1.5s | 2.0ms", "3 | 1.5s | 4.0ms");
    assert_eq!(updated(RELEASED, "2020-02", "example").text, expected);
}

#[test]
fn a_new_table_is_the_same_as_an_updated_empty_one() {
    let mut timed = [measured("2022-01", "input"), measured("2023-01", "sample")];
    timed[1].stars = 0;
    timed[1].first_call = Some(FirstCall::WasMuchSlower);
    for day in &mut timed {
        day.times[0] = Some(Duration::from_micros(1040));
    }
    assert_eq!(new(&timed), update("", 0..0, "\n", &timed).unwrap().text.trim());
}

#[test]
fn times_from_an_example_never_replace_times_from_the_users_input() {
    assert_eq!(updated(RELEASED, "2023-07", "example").text, RELEASED);
    assert!(updated(RELEASED, "2019-01", "input").text.contains("| 2019-01 | ⭐ | 1.0ms |"));
}

#[test]
fn added_rows_columns_links_and_emphasis_are_kept() {
    let typed = "
On my laptop, from 2022-01 on:

| Day | Notes | Stars | Total |
|:----|-------|---|---:|
| **2022** |
| [2022-01](a/b): A \\| B  | slow | ⭐⭐ (late) |   9.0s[^1] |
| 2022-01, plain | | | 20.0s |
| **2023** | | | |
| **Total** | all | **2** | **1.0s** |

[^1]: 2022-01 | mine
";
    let expected = typed
        .replace("| **Total**", "| 2023-01 |  | ⭐ | 3.0ms |\n| **Total**")
        .replace("**2** | **1.0s**", "**3** | **9.0s**");
    assert_eq!(check(typed, &expected), "");
}

#[test]
fn other_totals_and_other_tables_are_untouched() {
    let python = "| Total in Python | 9 | 9.0s |";
    for headings in ["Language | Stars | Time", "Day | Lines | Total"] {
        let other =
            format!("\n| {headings} |\n|-|-|-|\n| 2023-01 | 5 | 1.0s |\n| Total | 5 | - |\n");
        let ours = table(&format!("| Total | 0 | - |\n{python}"));
        let after = table(&format!("| 2023-01 | ⭐ | 3.0ms |\n| Total | 1 | 3.0ms |\n{python}"));
        check(&format!("{ours}{other}"), &format!("{after}{other}"));
        check(&format!("{other}{ours}"), &format!("{other}{after}"));
    }
    let after = table(&format!("| 2023-01 | ⭐ | 3.0ms |\n{python}"));
    assert!(check(&table(python), &after).contains("exactly one row named Total"));
}

#[test]
fn a_day_goes_in_the_table_of_its_year() {
    let old = table("| 2022-05 | ⭐⭐ | 1.0s |\n| Total | 2 | 1.0s |");
    let before = table("| 2023-02 | ⭐ | 4.0ms |\n| Total | 1 | 4.0ms |");
    let after = table("| 2023-01 | ⭐ | 3.0ms |\n| 2023-02 | ⭐ | 4.0ms |\n| Total | 2 | 7.0ms |");
    check(&format!("{old}{before}"), &format!("{old}{after}"));
    check(&format!("{before}{old}"), &format!("{after}{old}"));

    let titled = |rows| format!("{old}\n## 2023\n{}", table(rows));
    check(&titled(""), &titled("| 2023-01 | ⭐ | 3.0ms |\n"));
    let unclear = format!("{old}{}", old.replace("2022", "2021"));
    assert!(check(&unclear, &unclear).contains("unclear which table is for 2023"));
}

#[test]
fn a_row_named_for_the_day_is_preferred_to_one_about_another_solution() {
    let python = "| 2023-01 in Python | ⭐⭐ | 9.0s |";
    for label in ["2023-01", "[2023-01](a)", "2023-01: Title", "[2023-01: Title](a)", "**2023-01**"]
    {
        check(
            &table(&format!("{python}\n| {label} | | - |\n| Total | | |")),
            &table(&format!("{python}\n| {label} | ⭐ | 3.0ms |\n| Total | 1 | 3.0ms |")),
        );
    }
    assert!(check(&table(python), &table(python)).contains("may be about another solution"));
    let twice = table("| 2023-01 | | 1.0s |\n| [2023-01](a) | | 2.0s |");
    assert!(check(&twice, &twice).contains("several rows"));
}

#[test]
fn short_rows_and_tables_without_outer_bars_are_updated_in_place() {
    let header = "\nDay | Stars | Total | Notes\n-|-|-|-\n";
    for (before, after) in [
        ("| 2023-01 | ⭐⭐ | 9.0s |", "| 2023-01 | ⭐ | 3.0ms |"),
        ("2023-01 | ⭐⭐ | 9.0s", "2023-01 | ⭐ | 3.0ms"),
        ("|2023-01|||mine|", "|2023-01| ⭐ | 3.0ms |mine|"),
        ("| 2023-01 |", "| 2023-01 | ⭐ | 3.0ms |"),
        ("2023-01 | -", "2023-01 | ⭐ | 3.0ms |"),
        ("| 2023-01 ", "| 2023-01 | ⭐ | 3.0ms | "),
        ("| 2023-01 (example)   ", "| 2023-01 | ⭐ | 3.0ms |   "),
        ("2023-01\t ", "2023-01 | ⭐ | 3.0ms |\t "),
        ("| 2023-01 |  ", "| 2023-01 | ⭐ | 3.0ms |  "),
        ("| 2023-01 | -  ", "| 2023-01 | ⭐ | 3.0ms |  "),
    ] {
        let others = "\n2023-02 | ⭐⭐ | 1.0ms | hard\nTotal | ";
        check(
            &format!("{header}{before}{others}0 | -\n"),
            &format!("{header}{after}{others}3 | 4.0ms\n"),
        );
    }
    let quoted = "\n> | Day | Total |\n> | - | - |\n";
    check(
        &format!("{quoted}> | Total | - |\n"),
        &format!("{quoted}> | 2023-01 | 3.0ms |\n> | Total | 3.0ms |\n"),
    );
}

#[test]
fn a_cell_with_the_users_text_is_left_alone_with_a_note() {
    for text in ["gave up, see notes", "~~9.1s~~ 1.0ms", "2/50", "9.0s[^1]", "9.0s*", "12s", "<b>"]
    {
        let source = table(&format!("| 2023-01 | {text} | {text} |\n| Total | {text} | {text} |"));
        let notes = check(&source, &source);
        assert!(notes.contains(&format!("kept your text \"{text}\" (2023-01, Total)")), "{notes}");
    }
}

#[test]
fn a_table_is_added_after_a_caption_and_one_of_another_kind_is_refused() {
    assert!(updated("\nMine.\n", "2022-01", "input").text.starts_with("\nMine.\n\n| Day |"));
    let other = "\n| Tag |\n| - |\n";
    assert!(update(other, 0..other.len(), "\n", &[]).is_err());
}

#[test]
fn a_row_about_another_solution_is_neither_updated_nor_added_up() {
    for label in
        ["2023-01 in Python", "2023-01 - Python", "2023-01 — C", "[2023-01 in Python](py/1.py)"]
    {
        let theirs = table(&format!("| {label} | ⭐⭐ | 9.0s |"));
        assert!(check(&theirs, &theirs).contains("may be about another solution"));
        let theirs = theirs.replace("2023-01", "2022-16");
        check(
            &format!("{theirs}| Total | 0 | - |\n"),
            &format!("{theirs}| 2023-01 | ⭐ | 3.0ms |\n| Total | 1 | 3.0ms |\n"),
        );
    }
}

#[test]
fn only_a_suffix_at_the_end_of_the_day_cell_is_ours() {
    let words = "2023-01: slow (first call) on the big map (example) only";
    for (before, after) in [
        (words, words),
        (&format!("{words} (example) (first call)"), words),
        ("**2023-01 (sample)**", "**2023-01**"),
        ("2023-01 ![](crab.png) (sample)", "2023-01 ![](crab.png)"),
    ] {
        check(&table(&format!("| {before} | | - |")), &table(&format!("| {after} | ⭐ | 3.0ms |")));
    }
    let pictured = updated(&table("| 2023-01 ![](crab.png) | | - |"), "2023-01", "sample");
    assert_eq!(pictured.text, table("| 2023-01 ![](crab.png) (sample) | ⭐ | 3.0ms |"));
    let own_times = table(&format!("| {words} | ⭐ | 9.0s |"));
    assert_eq!(updated(&own_times, "2023-01", "example").text, own_times);
}

#[test]
fn a_link_may_be_defined_outside_the_section_but_no_table_there_is_changed() {
    let outside = format!("{}\n[d]: crates/day2023-01\n", table("| 2023-01 | | - |"));
    let page = |row| format!("{outside}{}{outside}", table(row));
    let before = page("| [2023-01][d] | | - |");
    let section = outside.len()..before.len() - outside.len();
    let after = update(&before, section, "\n", &[measured("2023-01", "input")]).unwrap();
    assert_eq!(after.text, page("| [2023-01][d] | ⭐ | 3.0ms |"));
}

/// Without a bar before it, an emptied first cell would move the other cells one column left.
#[test]
fn an_edit_that_would_damage_the_table_is_an_error() {
    let page = "Stars | Day | Total\n-|-|-\n⭐ | 2023-01 | 9.0s\n";
    let without_stars = Measured { stars: 0, ..measured("2023-01", "input") };
    let error = update(page, 0..page.len(), "\n", &[without_stars]).err().unwrap();
    assert!(format!("{error:#}").starts_with("nothing was written"), "{error:#}");
}
