//! Which icons stay, and which of a subject's icons come first.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use inkloom_library::drawing::Appearance;
use inkloom_library::{Color, IconSet, pack};
use rayon::prelude::*;

use crate::icons::Icon;
use crate::icons::sources::{Naming, SOURCES};

/// The likeness over which two icons of one label and style are the same drawing.
const DUPLICATE: f32 = 0.985;

/// Pixels along a side of the picture by which icons of different labels are found to be identical.
const FINGERPRINT_SIDE: usize = 24;

/// The shares of an icon's quality: its set's, how typical it is of its subject, how many sets draw that subject, and
/// whether it is its set's main drawing of it.
const SHARES: [f32; 4] = [0.3, 0.47, 0.15, 0.08];
/// The drawings by other makers with which an icon must agree to be typical.
const PEERS: usize = 3;
/// The likeness to its peers, below that of the most typical icon, at which an icon is not typical at all.
const ATYPICAL: f32 = 0.4;
/// What is assumed of an emoji, which draws its name literally, and of an icon with too few peers to tell.
const TYPICAL_EMOJI: f32 = 0.97;
const TYPICAL_ALONE: f32 = 0.87;

/// An icon of the library.
pub struct Member {
    /// The position of its set in [`SOURCES`].
    pub set: usize,
    pub icon: Icon,
    /// The labels of identical icons that it stands in for.
    pub other_labels: Vec<String>,
}

impl Member {
    pub fn new(set: usize, icon: Icon) -> Self {
        Self { set, icon, other_labels: Vec::new() }
    }

    pub fn is_emoji(&self) -> bool {
        SOURCES[self.set].naming == Naming::Emoji
    }

    /// Whether it is an uncoloured icon from a set in colour, which repeats that set's outline edition.
    fn is_uncolored(&self) -> bool {
        SOURCES[self.set].id == "icon-park" && self.icon.drawing.colors().all(|color| color == Color::BLACK)
    }
}

/// Keeps the first of icons that draw the same pixels, and of icons of one label that look the same at a glance.
pub fn remove_duplicates(members: Vec<Member>) -> Vec<Member> {
    let look = |member: Member| {
        let drawing = &member.icon.drawing;
        (drawing.render(drawing.size.to_rect(), FINGERPRINT_SIDE), Appearance::of(drawing), member)
    };
    let seen: Vec<_> = members.into_par_iter().filter(|member| !member.is_uncolored()).map(look).collect();
    let mut kept: Vec<Member> = Vec::new();
    let (mut by_pixels, mut by_label) = (HashMap::<_, usize>::new(), HashMap::<_, Vec<Appearance>>::new());
    for (pixels, appearance, member) in seen {
        let label = member.icon.label.text.clone();
        let peers = by_label.entry((label.clone(), member.icon.style)).or_default();
        if let Some(&original) = by_pixels.get(&pixels) {
            kept[original].other_labels.push(label);
        } else if peers.iter().all(|peer| peer.likeness(&appearance) < DUPLICATE) {
            peers.push(appearance);
            by_pixels.insert(pixels, kept.len());
            kept.push(member);
        }
    }
    kept
}

/// The icons with their quality. `subjects` has each member's subject.
pub fn rate(members: Vec<Member>, subjects: &[usize], sets: &[IconSet]) -> Vec<pack::Icon> {
    let (mut groups, mut drawn_by) = (BTreeMap::<_, Vec<usize>>::new(), HashMap::<_, BTreeSet<usize>>::new());
    for (number, member) in members.iter().enumerate() {
        groups.entry(subjects[number]).or_default().push(number);
        drawn_by.entry(member.icon.label.text.clone()).or_default().insert(member.set);
    }
    let rate_group = |(_, group): (_, &Vec<usize>)| {
        let icons: Vec<_> = group.iter().map(|&number| &members[number]).collect();
        group.iter().copied().zip(typicality(&icons, sets)).collect::<Vec<_>>()
    };
    let typical: HashMap<usize, f32> = groups.par_iter().flat_map_iter(rate_group).collect();

    let rated = members.into_iter().enumerate().map(|(number, Member { set, icon, .. })| {
        let popularity = (drawn_by[&icon.label.text].len() as f32).ln() / (SOURCES.len() as f32).ln();
        let parts = [SOURCES[set].quality, typical[&number], popularity, f32::from(!icon.label.is_variant)];
        let quality = parts.iter().zip(SHARES).map(|(part, share)| part * share).sum();
        pack::Icon {
            name: icon.name,
            set,
            subject: subjects[number],
            style: icon.style,
            quality,
            drawing: icon.drawing,
        }
    });
    rated.collect()
}

/// From 0 to 1 for each icon of one subject: how well other makers agree with it. Most draw a bin for "delete", so
/// the one backspace key comes last.
fn typicality(group: &[&Member], sets: &[IconSet]) -> Vec<f32> {
    let author = |member: &Member| &sets[member.set].author;
    if group.iter().any(|member| member.is_emoji()) {
        return vec![TYPICAL_EMOJI; group.len()];
    }
    if group.iter().map(|member| author(member)).collect::<BTreeSet<_>>().len() <= PEERS {
        return vec![TYPICAL_ALONE; group.len()];
    }
    let silhouettes: Vec<_> = group.iter().map(|member| Appearance::of_silhouette(&member.icon.drawing)).collect();
    let agreement = |own: usize| {
        let mut by_author = BTreeMap::new();
        for other in (0..group.len()).filter(|&other| author(group[other]) != author(group[own])) {
            let best = by_author.entry(author(group[other])).or_insert(0.0);
            *best = silhouettes[own].likeness(&silhouettes[other]).max(*best);
        }
        let mut likenesses: Vec<f32> = by_author.into_values().collect();
        likenesses.sort_by(|left, right| right.total_cmp(left));
        likenesses[..PEERS].iter().sum::<f32>() / PEERS as f32
    };
    let agreements: Vec<f32> = (0..group.len()).map(agreement).collect();
    let best = agreements.iter().copied().fold(0.0, f32::max);
    agreements.iter().map(|agreement| (1.0 - ((best - agreement) / ATYPICAL).powi(2)).max(0.0)).collect()
}
