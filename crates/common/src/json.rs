//! A day only ever writes strings as JSON, and a crate for that adds 3 s to the first build.

/// `text` as a JSON string, quotes included.
pub fn string(text: &str) -> String {
    let mut json = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => json.extend(['\\', c]),
            '\n' => json.push_str(r"\n"),
            ..' ' => json.push_str(&format!(r"\u{:04x}", u32::from(c))),
            _ => json.push(c),
        }
    }
    json + "\""
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_json_parser_reads_every_character_back() {
        let text: String = ('\0'..='\u{2FF}').chain(['\u{2028}', '🎄']).collect();
        assert_eq!(serde_json::from_str::<String>(&super::string(&text)).unwrap(), text);
    }
}
