//! Reads the code in a page of the manual.

use std::fs;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::scratch::{note_skipped, real_path};

const README: &str = "README.md";
pub const INPUTS: &str = "inputs/README.md";
pub const UPDATING: &str = "xtask/UPDATING.md";
pub const CHANGELOG: &str = "xtask/CHANGELOG.md";
pub const COMMON: &str = "crates/common/README.md";
pub const IMPORTING: &str = "crates/common/IMPORTING.md";
pub const DAY_RECIPES: &str = "crates/common/recipes/days.md";

/// Every page of the manual, except for the user's README.
pub const OURS: &[&str] = &[
    INPUTS,
    UPDATING,
    CHANGELOG,
    COMMON,
    IMPORTING,
    DAY_RECIPES,
    "xtask/README.md",
    "crates/common/RECIPES.md",
    "crates/common/recipes/graphs.md",
    "crates/common/recipes/numbers.md",
    "crates/common/recipes/searches.md",
    "crates/common/recipes/text.md",
    "crates/day2016-18/README.md",
    "crates/day2022-12/README.md",
];

/// The code under one heading, up to the next heading of any level.
#[derive(Default)]
pub struct Section {
    heading: String,
    /// The text of each code block.
    pub blocks: Vec<String>,
    /// Those of `blocks` that are marked `sh`.
    pub shell_blocks: Vec<String>,
    /// The text of each piece of inline code.
    spans: Vec<String>,
}

impl Section {
    #[track_caller]
    pub fn of(page: &str, heading: &str) -> Self {
        Self::find(page, heading).unwrap_or_else(|| panic!("{page} has no section {heading:?}"))
    }

    /// The root README is the user's to replace, so a missing section is not a failure, even in CI.
    pub fn of_readme(heading: &str) -> Option<Self> {
        let section = Self::find(README, heading);
        if section.is_none() {
            note_skipped(&format!("the steps of {heading:?}, which {README} no longer has"));
        }
        section
    }

    fn find(page: &str, heading: &str) -> Option<Self> {
        Self::all_of(page).into_iter().find(|section| section.heading == heading)
    }

    /// A missing page has no sections.
    pub fn all_of(page: &str) -> Vec<Self> {
        assert!(page == README || OURS.contains(&page), "add {page} to `OURS`");
        let text = fs::read_to_string(real_path(page)).unwrap_or_default().replace("\r\n", "\n");
        let mut sections = Vec::new();
        let mut section = Self::default();
        // The text since the start of the last heading or code block.
        let mut content = String::new();
        let mut is_shell = false;
        for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Heading { .. }) => content.clear(),
                Event::Start(Tag::CodeBlock(kind)) => {
                    is_shell = kind == CodeBlockKind::Fenced("sh".into());
                    content.clear();
                }
                Event::Text(text) => content += &text,
                Event::Code(code) => {
                    content += &code;
                    section.spans.push(code.into_string());
                }
                Event::End(TagEnd::CodeBlock) => {
                    section.blocks.push(content.clone());
                    if is_shell {
                        section.shell_blocks.push(content.clone());
                    }
                }
                Event::End(TagEnd::Heading(_)) => {
                    sections.push(section);
                    section = Self { heading: content.clone(), ..Self::default() };
                }
                _ => {}
            }
        }
        sections.push(section);
        sections
    }

    #[cfg(unix)]
    pub fn has_span(&self, text: &str) -> bool {
        self.spans.iter().any(|span| span == text)
    }

    /// The first piece of inline code that contains `text`.
    #[track_caller]
    pub fn span(&self, text: &str) -> &str {
        let span = self.spans.iter().find(|span| span.contains(text));
        span.unwrap_or_else(|| panic!("{:?} has no inline code with {text:?}", self.heading))
    }
}

/// Windows PowerShell 5.1 has none of this syntax.
#[test]
fn a_page_whose_commands_need_a_unix_shell_says_to_use_git_bash() {
    for page in OURS {
        let mut blocks = Section::all_of(page).into_iter().flat_map(|section| section.shell_blocks);
        if blocks.any(|block| ["&&", ">|", "; do", "\\\n"].iter().any(|it| block.contains(it))) {
            assert!(fs::read_to_string(real_path(page)).unwrap().contains("Git Bash"), "{page}");
        }
    }
}

/// An interactive zsh passes a comment to the command as arguments.
#[test]
fn no_shell_block_has_a_comment() {
    let mut sections = Vec::from_iter(Section::of_readme("Advent of Code workspace"));
    sections.extend(OURS.iter().flat_map(|page| Section::all_of(page)));
    let blocks: Vec<_> = sections.iter().flat_map(|section| &section.shell_blocks).collect();
    assert!(!blocks.is_empty());
    for block in blocks {
        assert!(!block.split_whitespace().any(|word| word.starts_with('#')), "{block}");
    }
}
