//! The time, and when the days unlock.

use std::sync::LazyLock;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Result, bail, ensure};
use harness::Day;

use super::settings;
use crate::calendar::{self, FIRST_YEAR, days_of};
use crate::terminal;

const ONE_DAY: Duration = Duration::from_hours(24);

/// For tests: the time that `AOC_NOW` sets, and the instant at which it was read.
static FAKE_CLOCK: LazyLock<Option<(Duration, Instant)>> = LazyLock::new(|| {
    let seconds: u32 = settings::test_setting("AOC_NOW")?.parse().ok()?;
    Some((Duration::from_secs(seconds.into()), Instant::now()))
});

/// Refuses a day that does not exist or is still locked.
pub fn ensure_open(day: Day) -> Result<()> {
    calendar::ensure_exists(day)?;
    match until(unlock(day)) {
        Some(left) => bail!("{day} unlocks in {}", format_wait(left)),
        None => Ok(()),
    }
}

/// The time since 1970.
pub fn now() -> Duration {
    match *FAKE_CLOCK {
        Some((time, then)) => time.saturating_add(then.elapsed()),
        None => SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(),
    }
}

/// When the day unlocks, as time since 1970: 05:00 UTC. The day must exist.
pub fn unlock(day: Day) -> Duration {
    let time = humantime::parse_rfc3339(&format!("{}-12-{:02}T05:00:00Z", day.year, day.number));
    time.ok().and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok()).unwrap_or_default()
}

/// The puzzle that unlocked in the last 24 hours.
pub fn today(now: Duration) -> Option<Day> {
    first_after(now.saturating_sub(ONE_DAY)).filter(|&day| unlock(day) <= now)
}

/// The puzzle that unlocks in the next 24 hours.
pub fn tomorrow(now: Duration) -> Option<Day> {
    today(now.saturating_add(ONE_DAY))
}

/// The first puzzle to unlock after `moment`.
pub fn first_after(moment: Duration) -> Option<Day> {
    (FIRST_YEAR..=9999).flat_map(days_of).find(|&day| unlock(day) > moment)
}

/// How long it is until `moment`, if that is still to come.
pub fn until(moment: Duration) -> Option<Duration> {
    moment.checked_sub(now())
}

/// Sleeps until `moment`, and shows `message` followed by the time that is left. Returns whether it
/// had to wait.
pub fn count_down(message: &str, moment: Duration) -> bool {
    let Some(left) = until(moment) else { return false };
    let line = terminal::status_line(format!("{message} {}", format_wait(left)));
    // Reads the clock each time, so that a laptop's sleep does not make it late.
    while let Some(left) = until(moment) {
        line.set_message(format!("{message} {}", format_wait(left)));
        thread::sleep(left.min(Duration::from_millis(250)));
    }
    line.finish_and_clear();
    true
}

/// Such as `2days 3h 5s`, rounded up.
pub fn format_wait(wait: Duration) -> String {
    let seconds = wait.as_secs().saturating_add((wait.subsec_nanos() > 0).into());
    humantime::format_duration(Duration::from_secs(seconds)).to_string()
}

/// The site makes the user wait between answers. Both arguments are times since 1970.
pub fn ensure_wait_is_over(wait_until: Duration, now: Duration) -> Result<()> {
    let left = wait_until.saturating_sub(now);
    ensure!(
        left.is_zero(),
        "wait another {} after your last answer, or add --wait to count down",
        format_wait(left)
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wait_lasts_until_its_last_second() {
        let at = |now| ensure_wait_is_over(Duration::from_secs(1060), Duration::from_secs(now));
        assert!(at(1000).unwrap_err().to_string().contains("another 1m after"));
        assert!(at(1060).is_ok());
    }

    #[test]
    fn days_unlock_at_five_utc() {
        assert_eq!(unlock(Day::new(2015, 1)).as_secs(), 1_448_946_000);
        assert_eq!(unlock(Day::new(2024, 25)).as_secs(), 1_735_102_800);
        assert_eq!(unlock(Day::new(2100, 1)).as_secs(), 4_131_320_400);
    }

    #[test]
    fn a_puzzle_is_todays_for_24_hours_from_its_unlock() {
        let second = Duration::from_secs(1);
        let [first, next, last] = [1, 2, 12].map(|number| Day::new(2026, number));
        for (now, expected) in [
            (unlock(first) - ONE_DAY - second, (None, None)),
            (unlock(first) - second, (None, Some(first))),
            (unlock(first), (Some(first), Some(next))),
            (unlock(last) + ONE_DAY - second, (Some(last), None)),
            (unlock(last) + ONE_DAY, (None, None)),
        ] {
            assert_eq!((today(now), tomorrow(now)), expected);
        }
    }

    #[test]
    fn waits_are_rounded_up() {
        assert_eq!(format_wait(Duration::from_millis(100)), "1s");
        assert_eq!(format_wait(Duration::from_secs(210)), "3m 30s");
    }
}
