//! Which days and parts exist.

use anyhow::{Result, ensure};
use harness::{Day, Part};

pub const FIRST_YEAR: u16 = 2015;

pub fn days_of(year: u16) -> impl Iterator<Item = Day> {
    (1..=Day::last_of(year).number).map(move |number| Day::new(year, number))
}

pub fn ensure_exists(day: Day) -> Result<()> {
    ensure!(day.year >= FIRST_YEAR, "there is no {day}: the first event was in {FIRST_YEAR}");
    let last = Day::last_of(day.year).number;
    ensure!((1..=last).contains(&day.number), "there is no {day}: the days run from 1 to {last}");
    Ok(())
}

/// The parts that have an answer. An event's last day has only one.
pub fn parts(day: Day) -> &'static [Part] {
    if day == Day::last_of(day.year) { &[Part::One] } else { &Part::BOTH }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_days_of_an_event_exist() {
        for (year, number) in [(2015, 1), (2024, 25), (2025, 12), (2026, 12)] {
            ensure_exists(Day::new(year, number)).unwrap();
        }
        for (year, number) in [(2014, 1), (2020, 0), (2020, 26), (2025, 13), (2026, 13)] {
            ensure_exists(Day::new(year, number)).unwrap_err();
        }
    }
}
