//! Reads a prompt: what to draw, what matters most in it, and in which style and colour.

mod grammar;
pub(crate) mod lexicon;
mod tokens;

use grammar::Role;
pub(crate) use grammar::is_state;
use tokens::Token;

use crate::{Color, Drawing, Style};

/// Terms that are kept. No icon shows more things, and each term costs a pass over the vocabulary.
const MAX_TERMS: usize = 8;

/// What a word before the head counts for, against the head: "coffee" in "coffee cup".
const MODIFIER: f32 = 0.65;
/// What a count or a size counts for. An icon that has it in its name is a bonus.
const DETAIL: f32 = 0.08;
/// What a colour counts for. Any icon can be recoloured, so it only breaks ties, and excuses the word in a name.
const COLOR: f32 = 0.01;
/// What all that follows the main phrase counts for: "with a chimney".
const SURROUNDINGS: f32 = 0.55;

/// How heavy an outline's lines are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineWeight {
    /// Half the usual width.
    Thin,
    /// A quarter more than the usual width.
    Bold,
}

impl LineWeight {
    /// The stroke's width as a fraction of the icon's side.
    pub fn fraction(self) -> f32 {
        match self {
            Self::Thin => 1.0 / 24.0,
            Self::Bold => 2.5 / 24.0,
        }
    }
}

/// What a prompt asks of the library. Set a field to override the prompt.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query {
    /// The style to prefer. With none, the results mix styles.
    pub style: Option<Style>,
    /// The colour to draw the main subject in.
    pub color: Option<Color>,
    /// The weight to give the lines of an outline.
    pub line_weight: Option<LineWeight>,
    /// The head comes first.
    pub(crate) terms: Vec<Term>,
}

/// A word or fixed phrase to look for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Term {
    pub text: String,
    pub weight: f32,
    /// Its place among the prompt's tokens.
    pub position: usize,
}

impl Query {
    /// Reads an English prompt. Any text is accepted; only its first 400 characters count.
    pub fn parse(prompt: &str) -> Self {
        let mut tokens = tokens::tokenize(prompt);
        ensure_subject(&mut tokens);
        let mut query = Self::default();
        let mut phrases: Vec<Vec<(usize, &Token)>> = vec![Vec::new()];
        for (position, token) in tokens.iter().enumerate() {
            match token.role {
                Role::Style(style) => query.style = query.style.or(Some(style)),
                Role::Weight(weight) => query.line_weight = Some(weight),
                Role::Relation | Role::Without | Role::Pause => phrases.push(Vec::new()),
                _ => {}
            }
            phrases.last_mut().into_iter().for_each(|phrase| phrase.push((position, token)));
        }
        query.style = query.style.or(query.line_weight.map(|_| Style::Outline));

        phrases.retain(|phrase| phrase.first().is_some_and(|(_, opener)| opener.role != Role::Without));
        let has_subject = |phrase: &[(usize, &Token)]| phrase.iter().any(|(_, token)| token.role == Role::Subject);
        let main = phrases.iter().position(|phrase| has_subject(phrase));
        let (mut main_terms, mut other_terms) = (Vec::new(), Vec::new());
        for (number, phrase) in phrases.iter().enumerate() {
            // A phrase that names nothing, such as "in red" or "crossed out", speaks of the main subject.
            if Some(number) == main || !has_subject(phrase) {
                query.color = query.color.or(phrase.iter().find_map(|(_, token)| token.color()));
                let place = if Some(number) == main { 0 } else { main_terms.len() };
                main_terms.splice(place..place, weigh(phrase));
            } else {
                other_terms.extend(weigh(phrase));
            }
        }
        let total: f32 = other_terms.iter().map(|term| term.weight).sum();
        other_terms.iter_mut().for_each(|term| term.weight *= SURROUNDINGS / total);
        query.terms = main_terms.into_iter().chain(other_terms).take(MAX_TERMS).collect();
        query
    }

    /// The word or phrase that names the main subject: "cat" for "a black cat wearing a top hat".
    pub fn head(&self) -> Option<&str> {
        self.terms.first().map(|term| term.text.as_str())
    }

    /// Gives a drawing in `style` the colour and the line weight that were asked for.
    pub fn restyle(&self, drawing: &mut Drawing, style: Style) {
        if let Some(color) = self.color {
            drawing.recolor(color);
        }
        if let Some(weight) = self.line_weight.filter(|_| style == Style::Outline) {
            drawing.set_stroke_width(weight.fraction() * drawing.side() as f32);
        }
    }

    /// What is to be drawn, worded as an icon would be named: "cat top hat" for "a black cat wearing a top hat".
    pub fn subject(&self) -> String {
        let mut terms: Vec<&Term> = self.terms.iter().filter(|term| term.weight > DETAIL).collect();
        terms.sort_by_key(|term| term.position);
        terms.iter().map(|term| term.text.as_str()).collect::<Vec<_>>().join(" ")
    }
}

/// In a prompt that names nothing else, a word such as "orange", "bold" or "plus" is the subject.
fn ensure_subject(tokens: &mut [Token]) {
    let fitness = |token: &Token| match token.role {
        Role::Subject => 5,
        Role::State => 4,
        Role::Color(_) | Role::Detail => 3,
        Role::Style(_) | Role::Weight(_) => 2,
        _ => 1,
    };
    if let Some(token) = tokens.iter_mut().filter(|token| !token.text.is_empty()).max_by_key(|token| fitness(token)) {
        token.role = Role::Subject;
    }
}

/// The terms of one phrase, its head first.
///
/// English puts the head last, as in "coffee cup" and "slice of pizza", but a command's icon is its verb's.
fn weigh(phrase: &[(usize, &Token)]) -> Vec<Term> {
    let subjects = || phrase.iter().enumerate().filter(|(_, (_, token))| token.role == Role::Subject);
    let command = subjects().next().filter(|(_, (_, token))| grammar::is_command(&token.text));
    let specific = || subjects().rfind(|(_, (_, token))| !grammar::is_vague(&token.text));
    let head = command.or_else(specific).or_else(|| subjects().next_back()).map(|(at, _)| at);
    let mut terms: Vec<Term> = Vec::new();
    for (at, &(position, token)) in phrase.iter().enumerate().filter(|(_, (_, token))| !token.text.is_empty()) {
        let term = |weight| Term { text: token.text.clone(), weight, position };
        match token.role {
            Role::Subject if Some(at) == head => terms.insert(0, term(1.0)),
            Role::Subject | Role::State => terms.push(term(MODIFIER)),
            Role::Detail => terms.push(term(DETAIL)),
            Role::Color(_) => terms.push(term(COLOR)),
            _ => {}
        }
    }
    terms
}
