//! Which days exist, and when they unlock.

use std::time::{Duration, SystemTime};

use anyhow::{Result, ensure};
use common::Day;

/// Later events may be as short as 2025's, or not, so they get the benefit of the doubt.
fn last_number(year: u16) -> u8 {
    if year == 2025 { 12 } else { 25 }
}

pub fn check(day: Day) -> Result<()> {
    ensure!(day.year >= 2015, "there is no {day}: the first event was in 2015");
    let last = last_number(day.year);
    ensure!((1..=last).contains(&day.number), "there is no {day}: the days run from 1 to {last}");
    Ok(())
}

pub fn has_part2(day: Day) -> bool {
    day.number != last_number(day.year)
}

/// The time since 1970.
pub fn now() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// 05:00 UTC on the day, as time since 1970. The day has passed [`check`].
pub fn unlock(day: Day) -> Duration {
    let leap_days_through = |year: u64| year / 4 - year / 100 + year / 400;
    let year = u64::from(day.year);
    let days = (year - 1970) * 365 + leap_days_through(year) - leap_days_through(1969);
    let january_to_november = 334;
    Duration::from_hours((days + january_to_november + u64::from(day.number) - 1) * 24 + 5)
}

/// How long it is until `moment`, if that is still to come.
pub fn until(moment: Duration) -> Option<Duration> {
    moment.checked_sub(now())
}

/// Such as `2d 3h 0m 5s`, rounded up.
pub fn spell(wait: Duration) -> String {
    let seconds = wait.as_millis().div_ceil(1000);
    let units = [(seconds / 86_400, 'd'), (seconds / 3600 % 24, 'h'), (seconds / 60 % 60, 'm')];
    let larger = units.into_iter().skip_while(|&(count, _)| count == 0);
    larger.map(|(count, unit)| format!("{count}{unit} ")).collect::<String>()
        + &format!("{}s", seconds % 60)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_days_of_an_event_exist() {
        for (year, number) in [(2015, 1), (2024, 25), (2025, 12), (2026, 13)] {
            check(Day::new(year, number)).unwrap();
        }
        for (year, number) in [(2014, 1), (2020, 0), (2020, 26), (2025, 13)] {
            check(Day::new(year, number)).unwrap_err();
        }
    }

    #[test]
    fn days_unlock_at_five_utc() {
        assert_eq!(unlock(Day::new(2015, 1)).as_secs(), 1_448_946_000);
        assert_eq!(unlock(Day::new(2024, 25)).as_secs(), 1_735_102_800);
        assert_eq!(unlock(Day::new(2100, 1)).as_secs(), 4_131_320_400);
    }

    #[test]
    fn waits_are_spelled_out() {
        assert_eq!(spell(Duration::from_millis(100)), "1s");
        assert_eq!(spell(Duration::from_secs(210)), "3m 30s");
        assert_eq!(spell(Duration::from_secs(86_405)), "1d 0h 0m 5s");
    }
}
