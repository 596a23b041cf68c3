//! Combines a day's stored options with those on the command line.

/// Each option of `extra` replaces a stored one of the same name, with all of that one's values.
pub fn merge(stored: &[String], extra: &[String]) -> Vec<String> {
    let mut merged = Vec::new();
    // Those of `extra` go where the first replaced one was, so that comments stay beside them.
    let mut position = None;
    let mut is_replaced = false;
    for word in stored {
        if let Some(name) = option_name(word) {
            is_replaced = extra.iter().any(|new| option_name(new) == Some(name));
        }
        if is_replaced {
            position.get_or_insert(merged.len());
        } else {
            merged.push(word.clone());
        }
    }
    let position = position.unwrap_or(merged.len());
    merged.splice(position..position, extra.iter().cloned());
    merged
}

/// `--size` for `--size=7`, and `-s` for `-s7`. A value such as `-1,2` or `-` has none.
fn option_name(word: &str) -> Option<&str> {
    if let Some(long) = word.strip_prefix("--") {
        return word.split('=').next().filter(|_| long.starts_with(char::is_alphanumeric));
    }
    let short = word.strip_prefix('-')?;
    let letters = short.find(|c: char| !c.is_alphabetic()).unwrap_or(short.len());
    (letters > 0).then(|| &word[..=letters])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_option_replaces_the_stored_one_with_all_its_values() {
        let words = |text: &str| text.split_whitespace().map(str::to_owned).collect::<Vec<_>>();
        for (stored, extra, merged) in [
            ("--skip 12", "--skip 7", "--skip 7"),
            ("--skip 1 --time --skip=2", "--skip 7 --skip 8", "--skip 7 --skip 8 --time"),
            ("--from -1,2 --to -3", "--from 3,2", "--from 3,2 --to -3"),
            ("--range -5..-1 -", "--range=0..1", "--range=0..1"),
            ("-s7 -é 1", "-s 8", "-s 8 -é 1"),
            ("--size 7", "--sizes 8", "--size 7 --sizes 8"),
            ("--size 7", "", "--size 7"),
        ] {
            assert_eq!(merge(&words(stored), &words(extra)), words(merged));
        }
    }
}
