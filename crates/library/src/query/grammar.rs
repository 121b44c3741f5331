//! The words of a prompt that do not name things.

use super::LineWeight;
use crate::{Color, Style};

/// What a word does in a prompt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    /// Names or describes something to draw.
    Subject,
    /// Says what state a thing is in: "off", "up", "plus".
    State,
    /// Nice to have, and never the point: "two", "little".
    Detail,
    /// Starts a noun phrase.
    Article,
    /// Starts a phrase about something other than the main subject.
    Relation,
    /// Starts a phrase about something to leave out.
    Without,
    /// A comma or the like.
    Pause,
    /// Says nothing about the drawing.
    Filler,
    Style(Style),
    Weight(LineWeight),
    Color(Color),
}

/// Words by role, parted by spaces.
const ROLES: &[(Role, &str)] = &[
    (Role::Article, "a an the some my your his her its their"),
    (
        Role::Relation,
        "with in inside within on onto into atop above over under below beneath underneath behind beside near next \
         between around against at by from through across and or that which wearing holding containing \
         showing having",
    ),
    (Role::Without, "without"),
    (
        Role::State,
        "off no not disabled slash slashed crossed up down left right out plus minus add new remove open closed \
         full empty low high half upward downward paid sent locked unlocked selected pointing",
    ),
    (
        Role::Detail,
        "one two three four five six seven eight nine ten pair couple few several many single small little tiny big \
         large huge tall cute pretty beautiful old vintage overlapping stacked front side view",
    ),
    (
        Role::Filler,
        "of for to is are it me i please icon icons symbol pictogram logo drawing illustration graphic vector svg \
         clipart style styled version simple minimal minimalist minimalistic clean modern plain basic nice very \
         color colour colors colours design representing meaning ui monochrome shape shaped allowed",
    ),
    (Role::Style(Style::Outline), "outline outlined outlines lineart linear stroke stroked monoline contour"),
    (Role::Style(Style::Solid), "solid filled glyph silhouette"),
    (
        Role::Style(Style::Flat),
        "flat colorful colourful colored coloured multicolor multicolour multicolored multicoloured emoji cartoon",
    ),
    (Role::Weight(LineWeight::Thin), "thin hairline"),
    (Role::Weight(LineWeight::Bold), "bold thick"),
];

/// Phrases with a role that their words alone do not have.
const PHRASES: &[(Role, &str)] = &[
    (
        Role::Filler,
        "app icon,picture of,image of,photo of,sketch of,in a row,in a line,side by side,black and white,one colour,\
         one color,single colour,single color,i want,i need,give me,show me,draw me,make me,draw a,draw an,make a,\
         make an,generate a,generate an,create an icon,design a,design an",
    ),
    (Role::Detail, "bunch of,piece of,pile of,set of,group of,pair of,row of,lot of,lots of"),
    (Role::Relation, "on top of,in front of,next to"),
    (
        Role::Style(Style::Outline),
        "line art,line icon,line icons,line style,line drawing,simple line,single line,line work",
    ),
    (Role::Style(Style::Solid), "filled in,solid fill"),
    (Role::Style(Style::Flat), "in colour,in color,full colour,full color,colour icon,color icon"),
    (Role::Weight(LineWeight::Thin), "thin line,thin lines,fine line,fine lines,light line,light outline"),
    (Role::Weight(LineWeight::Bold), "bold line,bold lines,thick line,thick lines,heavy line"),
];

/// Colours that hold up as an icon on white. That is why "white" is a shade short of it.
const COLORS: &[(&str, u32)] = &[
    ("red", 0xe03131),
    ("crimson scarlet", 0xc9184a),
    ("maroon burgundy", 0x800f2f),
    ("orange", 0xf97316),
    ("amber", 0xf59e0b),
    ("yellow", 0xfacc15),
    ("gold golden", 0xe0a814),
    ("green", 0x2f9e44),
    ("emerald", 0x10b981),
    ("teal", 0x0d9488),
    ("turquoise cyan aqua", 0x22b8cf),
    ("blue", 0x1d6fe0),
    ("navy", 0x1e3a8a),
    ("indigo", 0x4f46e5),
    ("purple violet", 0x8b3fd9),
    ("magenta fuchsia", 0xd6249f),
    ("pink", 0xf472b6),
    ("brown", 0x8b5a2b),
    ("beige", 0xd9c3a0),
    ("grey gray", 0x868e96),
    ("silver", 0xadb5bd),
    ("black", 0x000000),
    ("white", 0xeceff1),
];

/// Colour words that are also things.
pub(super) const COLOR_NOUNS: [&str; 6] = ["orange", "gold", "silver", "emerald", "navy", "violet"];

/// Words that shade the colour after them, with the change in lightness.
pub(super) const SHADES: [(&str, f32); 7] = [
    ("light", 0.18),
    ("pale", 0.22),
    ("pastel", 0.2),
    ("sky", 0.18),
    ("bright", 0.04),
    ("dark", -0.16),
    ("deep", -0.14),
];

/// Verbs that have icons of their own in an interface.
const COMMANDS: &str = "share delete edit rename search find filter sort refresh reload sync upload download import \
                        export send reply copy paste duplicate undo redo hide attach translate scan archive expand \
                        collapse cancel confirm print";

/// Nouns that say little of a picture, and leave the head to the word before them: "sewing machine", "stop sign".
const VAGUE_NOUNS: &str =
    "button sign mode management tool app page status service system machine item result option range";

pub(crate) fn is_state(word: &str) -> bool {
    role(word) == Some(Role::State)
}

pub(super) fn is_command(word: &str) -> bool {
    is_listed(COMMANDS, word)
}

pub(super) fn is_vague(word: &str) -> bool {
    is_listed(VAGUE_NOUNS, word.trim_end_matches('s')) || is_listed(VAGUE_NOUNS, word)
}

/// Whether `word` is one of the words of `list`.
pub(super) fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// The role of a word or of a fixed phrase, if it has one other than naming a subject.
pub(super) fn role(text: &str) -> Option<Role> {
    let (table, separator) = if text.contains(' ') { (PHRASES, ',') } else { (ROLES, ' ') };
    let listed = table.iter().find(|(_, entries)| entries.split(separator).any(|entry| entry == text));
    let color = || COLORS.iter().find(|(names, _)| is_listed(names, text));
    listed.map(|&(role, _)| role).or_else(|| color().map(|&(_, hex)| Role::Color(Color::from_hex(hex))))
}
