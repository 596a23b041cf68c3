//! Formats the times as a table or as JSON. Neither includes an answer.

use std::time::Duration;

use console::Style;
use harness::output;
use miniserde::{Serialize, json};

use super::measure::Measured;
use super::sample::FirstCall;
use crate::inputs::timings::{Change, Timings};
use crate::terminal::{self, Row};

pub fn to_table(timed: &[Measured], saved: &Timings) -> String {
    let mut headings = vec!["day", "input", "parse", "part 1", "part 2", "total"];
    let mut rows: Vec<Row> = Vec::new();
    for measured in timed {
        let mut row = vec![measured.day.to_string(), measured.timing.input.clone()];
        row.extend(measured.times.map(time));
        let mut remarks = Vec::from_iter(change(measured, saved));
        if let Some(first_call) = measured.first_call {
            let how = match first_call {
                FirstCall::WasMuchSlower => "was much slower",
                FirstCall::HadAnotherResult => "gave another result than the repeats",
            };
            remarks.push(format!("the first call {how}, and is the time shown"));
        }
        if !remarks.is_empty() {
            row.push(remarks.join("; "));
        }
        rows.push(row);
    }
    if rows.iter().any(|row| row.len() > headings.len()) {
        let is_compared = timed.iter().any(|it| saved.comparable(it.day, &it.timing).is_some());
        headings.push(if is_compared { "change" } else { "note" });
    }
    let sum = |stage: usize| {
        timed.iter().filter_map(|it| it.times[stage]).reduce(Duration::saturating_add)
    };
    rows.push(
        ["total".to_owned(), "-".to_owned()].into_iter().chain((0..4).map(sum).map(time)).collect(),
    );
    terminal::table(&headings, rows)
}

pub fn to_json(timed: &[Measured], saved: &Timings) -> String {
    #[derive(Serialize)]
    struct Object {
        day: String,
        input: String,
        stars: usize,
        parse_ns: Option<u64>,
        part1_ns: Option<u64>,
        part2_ns: Option<u64>,
        total_ns: u64,
        noise_ns: u64,
        first_call: bool,
        saved_total_ns: Option<u64>,
        change: Option<&'static str>,
    }

    let object = |Measured { day, stars, times, first_call, timing }: &Measured| {
        let saved = saved.comparable(*day, timing);
        let [parse_ns, part1_ns, part2_ns, _] = times.map(|it| Some(it?.as_nanos() as u64));
        Object {
            day: day.to_string(),
            input: timing.input.clone(),
            stars: *stars,
            parse_ns,
            part1_ns,
            part2_ns,
            total_ns: timing.total_ns,
            noise_ns: timing.noise_ns,
            first_call: first_call.is_some(),
            saved_total_ns: saved.map(|saved| saved.total_ns),
            change: saved.map(|saved| timing.change_since(saved).name()),
        }
    };
    json::to_string(&timed.iter().map(object).collect::<Vec<_>>())
}

pub fn time(time: Option<Duration>) -> String {
    time.map_or("-".to_owned(), output::time)
}

fn change(measured: &Measured, saved: &Timings) -> Option<String> {
    let saved = saved.comparable(measured.day, &measured.timing)?;
    let percent = 100.0 * (measured.timing.total_ns as f64 / saved.total_ns.max(1) as f64 - 1.0);
    let change = measured.timing.change_since(saved);
    let style = match change {
        Change::Slower => Style::new().red().bold(),
        Change::Faster => Style::new().green(),
        Change::WithinNoise => Style::new().dim(),
    };
    Some(terminal::paint(&format!("{percent:+.0}% {}", change.name()), &style))
}
