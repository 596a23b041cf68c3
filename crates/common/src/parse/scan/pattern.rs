//! Splits a pattern into the tokens that a line must match.

/// What text a field can match.
#[derive(Clone, Copy)]
pub enum Kind {
    Text,
    Character,
    Integer {
        signed: bool,
    },
    /// This many signed integers, with commas between them.
    Coordinates(usize),
    List {
        signed: bool,
    },
}

#[derive(Clone, Copy)]
pub enum Token<'p> {
    /// Literal text without spaces.
    Word(&'p str),
    /// A run of this many spaces.
    Spaces(usize),
    Field(Kind),
    End,
}

pub struct Step<'p> {
    pub token: Token<'p>,
    /// The literal text from this token up to the next field, for error messages.
    pub literal: &'p str,
}

/// `pattern` has a `{}` for each of `kinds`. The last step is always [`Token::End`].
pub fn steps<'p>(pattern: &'p str, kinds: &[Kind]) -> Vec<Step<'p>> {
    let mut steps = Vec::new();
    for (index, mut literal) in pattern.split("{}").enumerate() {
        while !literal.is_empty() {
            let is_spaces = literal.starts_with(' ');
            let length = literal.find(|c| (c == ' ') != is_spaces).unwrap_or(literal.len());
            let token =
                if is_spaces { Token::Spaces(length) } else { Token::Word(&literal[..length]) };
            steps.push(Step { token, literal });
            literal = &literal[length..];
        }
        let token = kinds.get(index).map_or(Token::End, |&kind| Token::Field(kind));
        steps.push(Step { token, literal });
    }
    steps
}
