//! Cuts a prompt into words and fixed phrases, and settles what each does from its neighbours.

use super::grammar::{self, COLOR_NOUNS, Role, SHADES};
use super::lexicon::{self, LONGEST_PHRASE};
use crate::color::Oklch;
use crate::{Color, Style, split_words};

/// Characters of a prompt that are read: several sentences, where a prompt is seldom more than one.
const MAX_PROMPT: usize = 400;

/// The lightest that a shaded colour gets, so that it still shows on white.
const MAX_LIGHTNESS: f32 = 0.92;

/// What one thing does to another.
const ACTIONS: &str = "playing reading riding eating drinking carrying driving chasing throwing catching kicking \
                       hugging watching juggling pulling pushing writing cutting hitting breaking painting pouring \
                       smelling touching";

#[derive(Debug)]
pub(super) struct Token {
    /// A word, or words parted by single spaces.
    pub text: String,
    pub role: Role,
}

impl Token {
    /// The colour that it asks for. A fixed phrase such as "red cross" names a subject, and one that has its colour.
    pub fn color(&self) -> Option<Color> {
        let role = match (self.role, self.text.split_once(' ')) {
            (Role::Subject, Some((first, _))) if first != "white" => grammar::role(first)?,
            (role, _) => role,
        };
        if let Role::Color(color) = role { Some(color) } else { None }
    }
}

pub(super) fn tokenize(prompt: &str) -> Vec<Token> {
    let prompt: String = prompt.chars().take(MAX_PROMPT).collect();
    let mut tokens = Vec::new();
    for clause in prompt.split([',', ';', ':', '(', ')', '\n']) {
        let (mut words, mut hex_color) = (Vec::new(), None);
        for piece in clause.split_whitespace() {
            match piece.parse::<svgtypes::Color>() {
                Ok(color) if piece.starts_with('#') => hex_color = Some(Role::Color(color.into())),
                _ => words.extend(split_words(piece)),
            }
        }
        let mut clause = group_phrases(&words);
        settle_roles(&mut clause);
        tokens.extend(clause);
        let marks = [Some(Role::Pause), hex_color, Some(Role::Pause)];
        tokens.extend(marks.into_iter().flatten().map(|role| Token { text: String::new(), role }));
    }
    tokens
}

/// Takes the longest known phrase at each place, so that "line chart" has no style and "log in" no preposition.
fn group_phrases(mut words: &[String]) -> Vec<Token> {
    let mut tokens = Vec::new();
    while !words.is_empty() {
        let is_known = |phrase: &str| lexicon::contains(phrase) || grammar::role(phrase).is_some();
        let longest = (2..=LONGEST_PHRASE.min(words.len())).rev().find(|&length| is_known(&words[..length].join(" ")));
        let (phrase, rest) = words.split_at(longest.unwrap_or(1));
        let text = phrase.join(" ");
        tokens.push(Token { role: grammar::role(&text).unwrap_or(Role::Subject), text });
        words = rest;
    }
    tokens
}

fn settle_roles(clause: &mut [Token]) {
    for at in 0..clause.len() {
        let before = at.checked_sub(1).map(|before| clause[before].role);
        let after = clause.get(at + 1).map(|token| token.role);
        let subject_follows = clause[at + 1..]
            .iter()
            .take_while(|token| token.role != Role::Relation)
            .any(|token| token.role == Role::Subject);
        let Token { text, role } = &clause[at];
        let shade = SHADES.iter().find(|(word, _)| word == text);
        clause[at].role = match (*role, shade, after) {
            (_, Some(&(_, change)), Some(Role::Color(color))) => {
                let color = Oklch::from(color);
                let lightness = (color.lightness + change).clamp(0.0, MAX_LIGHTNESS);
                let chroma = color.chroma * (1.0 - 2.0 * change.abs());
                clause[at + 1].role = Role::Color(Oklch { lightness, chroma, ..color }.into());
                Role::Filler
            }
            // "a sliced orange", but not "a star in orange" or "star, orange".
            (Role::Color(_), ..)
                if COLOR_NOUNS.contains(&text.as_str())
                    && !subject_follows
                    && matches!(before, Some(Role::Article | Role::Subject | Role::Detail | Role::Color(_))) =>
            {
                Role::Subject
            }
            // "zoom in", "letter a", "number one".
            (Role::Relation | Role::Article | Role::Detail, _, None) if before == Some(Role::Subject) => {
                if matches!(text.as_str(), "inside" | "within" | "view") { Role::Filler } else { Role::State }
            }
            (Role::Subject, _, None) if text == "line" && before.is_none() => Role::Style(Style::Outline),
            // "a dragon reading a book", "a robot playing guitar", but not "an electric charging station".
            (Role::Subject, _, Some(after))
                if before == Some(Role::Subject)
                    && is_participle(text)
                    && (after == Role::Article || subject_follows && grammar::is_listed(ACTIONS, text)) =>
            {
                Role::Relation
            }
            // "a dog sleeping", "a bird sitting on a branch".
            (Role::Subject, ..) if before == Some(Role::Subject) && !subject_follows && is_participle(text) => {
                Role::State
            }
            (role, ..) => role,
        };
    }
}

fn is_participle(word: &str) -> bool {
    const NOUNS: [&str; 8] =
        ["building", "lightning", "painting", "pudding", "earring", "dumpling", "spring", "string"];
    word.len() > 5 && word.ends_with("ing") && !word.contains(' ') && !NOUNS.contains(&word)
}
