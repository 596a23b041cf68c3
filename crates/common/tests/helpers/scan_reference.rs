//! Compares `scan` with a reference implementation, written from the rules in the manual.

use std::cmp::Reverse;

use common::parse::scan;
use itertools::Itertools;

/// What the steps so far demand of the next one.
#[derive(Clone, Copy, Default)]
struct Rules {
    wide_gaps_are_strict: bool,
    lists_need_items: bool,
    follows_gap: bool,
    follows_gap_and_empty_list: bool,
}

/// In `pattern`, `T` is a text field, `C` a character, `N` an integer and `L` a list. A space is a
/// gap, `_` is a gap of two spaces, and anything else stands for itself. Each field is returned in
/// its `Debug` form.
fn reference(text: &str, pattern: &str) -> Option<Vec<String>> {
    let strict = Rules { wide_gaps_are_strict: true, ..Rules::default() };
    split(text, pattern, strict).or_else(|| split(text, pattern, Rules::default()))
}

/// Tries every prefix of `text` for the first token, in the order of preference.
fn split(text: &str, pattern: &str, rules: Rules) -> Option<Vec<String>> {
    let Some(token) = pattern.chars().next() else { return text.is_empty().then(Vec::new) };
    let pattern = &pattern[token.len_utf8()..];
    if token == 'L' {
        return split_list(text, pattern, rules);
    }
    let is_gap = token == ' ' || token == '_';
    let next_rules = Rules {
        lists_need_items: rules.lists_need_items && (is_gap || token == 'N'),
        follows_gap: is_gap,
        follows_gap_and_empty_list: false,
        ..rules
    };
    let mut cuts = cuts(text);
    if is_gap {
        cuts.reverse();
    }
    for (taken, rest) in cuts {
        let field = match token {
            'T' => Some(format!("{taken:?}")),
            'C' => taken.parse::<char>().ok().map(|c| format!("{c:?}")),
            'N' if cuts_a_number(taken, rest) => None,
            'N' => taken.trim().parse::<i64>().ok().map(|number| number.to_string()),
            _ => None,
        };
        let fits = match token {
            'T' | 'C' | 'N' => field.is_some(),
            ' ' | '_' => {
                let least = if token == '_' && rules.wide_gaps_are_strict { 2 } else { 1 };
                let is_whole_run = !rest.starts_with(' ') || pattern.starts_with('C');
                taken.len() >= least && taken.chars().all(|c| c == ' ') && is_whole_run
                    || taken.is_empty() && rules.follows_gap_and_empty_list
            }
            literal => taken == literal.to_string(),
        };
        if fits && let Some(later) = split(rest, pattern, next_rules) {
            return Some(field.into_iter().chain(later).collect());
        }
    }
    None
}

fn split_list(text: &str, pattern: &str, rules: Rules) -> Option<Vec<String>> {
    let mut choices = Vec::new();
    for (taken, rest) in cuts(text) {
        let Some(items) = list(taken).filter(|_| !cuts_a_number(taken, rest)) else { continue };
        let commas = taken.matches(',').count();
        let is_mixed = commas != 0 && commas != items.len() - 1;
        for lists_need_items in [true, false] {
            let is_allowed =
                if lists_need_items { !items.is_empty() } else { !rules.lists_need_items };
            let next_rules = Rules {
                lists_need_items,
                follows_gap: false,
                follows_gap_and_empty_list: rules.follows_gap && taken.is_empty(),
                ..rules
            };
            if is_allowed && let Some(later) = split(rest, pattern, next_rules) {
                let rank = (!lists_need_items, items.is_empty(), is_mixed, Reverse(items.len()));
                choices.push((rank, [vec![format!("{items:?}")], later].concat()));
            }
        }
    }
    choices.into_iter().min_by_key(|&(rank, _)| rank).map(|(_, fields)| fields)
}

/// The integers of `text`, if all of it is a list.
fn list(text: &str) -> Option<Vec<i64>> {
    let has_stray_comma = text.contains(',') && text.split(',').any(|it| it.trim().is_empty());
    if text.contains('\n') || has_stray_comma {
        return None;
    }
    text.replace(',', " ").split_whitespace().map(|word| word.parse().ok()).collect()
}

/// Every way to cut `text` in two, with the shortest first piece first.
fn cuts(text: &str) -> Vec<(&str, &str)> {
    (0..=text.len()).filter_map(|end| text.split_at_checked(end)).collect()
}

fn cuts_a_number(taken: &str, rest: &str) -> bool {
    taken.ends_with('1') && rest.starts_with('1')
}

/// Builds each line from `pieces`, and puts one of `literals` around and between the three fields.
macro_rules! compare {
    ($kinds:expr, $tuple:ty, $pieces:expr, $literals:expr) => {
        let mut random = fastrand::Rng::with_seed(1);
        let mut matched = 0;
        for _ in 0..20_000 {
            let [a, b, c] = $kinds;
            let [w, x, y, z] = [(); 4].map(|()| random.choice($literals).unwrap());
            let short = format!("{w}{a}{x}{b}{y}{c}{z}");
            let pattern = short.replace(['T', 'C', 'N', 'L'], "{}").replace('_', "  ");
            let text = (0..random.usize(..11)).map(|_| random.choice($pieces).unwrap()).join("");

            let fields = scan::<$tuple>(&text, &pattern).ok();
            let fields =
                fields.map(|(a, b, c)| vec![format!("{a:?}"), format!("{b:?}"), format!("{c:?}")]);
            let expected = reference(&text, &short).filter(|_| !short.contains("TT"));
            assert_eq!(fields, expected, "{text:?} with {short:?}");
            matched += usize::from(expected.is_some());
        }
        assert!(matched > 40, "only {matched} lines matched");
    };
}

#[test]
fn text_characters_and_integers_match_as_the_reference_says() {
    let pieces = ["é", " ", "-", "1", "1"];
    let literals = ["", "", "", "", " ", "_", "-", "é", "- ", " é"];
    compare!(['T', 'T', 'T'], (&str, &str, &str), pieces, literals);
    compare!(['T', 'C', 'N'], (&str, char, i64), pieces, literals);
    compare!(['N', 'T', 'N'], (i64, &str, i64), pieces, literals);
    compare!(['C', 'N', 'C'], (char, i64, char), pieces, literals);
}

#[test]
fn lists_match_as_the_reference_says() {
    type List = Vec<i64>;
    let pieces = ["1", "1 ", "1 ", "1,", " ", " ", "-", "é", "\n"];
    let literals = ["", "", "", "", " ", " ", " ", "_", ",", "\n", " é", "é "];
    compare!(['L', 'L', 'L'], (List, List, List), pieces, literals);
    compare!(['L', 'L', 'T'], (List, List, &str), pieces, literals);
    compare!(['T', 'L', 'L'], (&str, List, List), pieces, literals);
    compare!(['L', 'N', 'L'], (List, i64, List), pieces, literals);
    compare!(['L', 'T', 'L'], (List, &str, List), pieces, literals);
    compare!(['L', 'C', 'L'], (List, char, List), pieces, literals);
}
