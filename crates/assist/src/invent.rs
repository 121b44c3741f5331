//! New drawings from Duet, with sketches of them on the way and a check for copies.

use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use inkloom_duet::{Client, Creation, DuetError, Guide, Prompt, shipped};
use inkloom_library::{Drawing, Found, IconSet, Library, Query, Style, WordVectors, singulars, split_words};

use crate::context::{Context, PROGRESS_INTERVAL, Proposal};
use crate::error::JobError;
use crate::{Effort, Event, Origin, Stage, Topic};

/// What a pixel of misfit costs a drawing's score, as a logarithm. Paths that miss their guide had a muddled one.
const MISFIT_COST: f32 = 2.0;

/// The library's icons whose subjects are also searched for copies, since the model knows "trash" by "delete" too.
const SYNONYMS: usize = 4;

/// A job as Duet's client.
struct Commission<'a> {
    context: &'a Context,
    subject: String,
    /// The words of the subjects among which a copy's original is looked for.
    words: Vec<String>,
    /// When each slot's last sketch was sent.
    sketched: Mutex<Vec<Option<Instant>>>,
}

/// Up to `count` different drawings for `query`, the best first.
pub(crate) fn invent(query: &Query, count: usize, context: &Context) -> Result<Vec<Proposal>, JobError> {
    let subject = query.subject();
    if !split_words(&subject).iter().any(|word| WordVectors::embedded().get(word).is_some()) {
        return Err(JobError::NothingFound);
    }
    let known = Library::embedded().search(query, SYNONYMS);
    let names = known.iter().map(|icon| &icon.name).chain([&subject]).flat_map(|name| split_words(name));
    let words = names.flat_map(|word| singulars(&word).chain([word.clone()]).collect::<Vec<_>>()).collect();
    let style = |slot: usize| query.style.unwrap_or(Prompt::STYLES[slot % Prompt::STYLES.len()]);
    let prompts: Vec<_> = (0..count).map(|slot| Prompt::new(&subject, style(slot))).collect();
    let commission = Commission { context, subject, words, sketched: Mutex::new(vec![None; count]) };

    context.progress(Stage::Drawing, 0.0);
    let creations = context.assist.duet(context.settings.device)?.create(&prompts, &context.sampling(), &commission)?;
    context.progress(Stage::Drawing, 1.0);
    if creations.is_empty() {
        return Err(JobError::NothingDrawn);
    }
    if context.has_offered_nothing() && !known.iter().any(Found::is_close) {
        context.notice(Topic::NothingClose, "Duet has seen few icons of that, so these may not show it.");
    }
    let propose = |creation: &Creation| commission.propose(creation, style(creation.prompt), query);
    let mut proposals: Vec<_> = creations.iter().map(propose).collect();
    proposals.sort_by(|left, right| right.score.total_cmp(&left.score));
    Ok(proposals)
}

impl Commission<'_> {
    fn propose(&self, creation: &Creation, style: Style, query: &Query) -> Proposal {
        let mut drawing = creation.drawing().clone();
        let set = self.original_of(&drawing).and_then(set_named);
        query.restyle(&mut drawing, style);
        Proposal {
            name: self.subject.clone(),
            svg: drawing.to_svg(set),
            origin: Origin::Duet { traced: creation.is_traced(), credits: set.into_iter().map(Into::into).collect() },
            score: (-MISFIT_COST * creation.fitted.misfit).exp(),
            painting: Some((&creation.guide).into()),
        }
    }

    fn original_of(&self, drawing: &Drawing) -> Option<&'static str> {
        shipped::fingerprints().original_of(drawing, &self.words)
    }
}

fn set_named(id: &str) -> Option<&'static IconSet> {
    Library::embedded().sets().iter().find(|set| set.id == id)
}

impl Client for Commission<'_> {
    fn carry_on(&self) -> Result<(), DuetError> {
        self.context.carry_on()
    }

    fn sketch(&self, slot: usize, guide: &Guide, paths: &Drawing) {
        let last = &mut self.sketched.lock().unwrap_or_else(PoisonError::into_inner)[slot];
        // The first paths of a drawing always show, however quick the machine.
        if last.is_none_or(|last| last.elapsed() >= PROGRESS_INTERVAL) || paths.shapes.len() == 1 {
            *last = Some(Instant::now());
            self.context.send(Event::Sketch { slot: slot as u32, painting: guide.into(), svg: paths.to_svg(None) });
        }
    }

    fn judge(&self, guides: &[Guide]) -> Result<Option<Vec<f32>>, DuetError> {
        let Context { assist, settings, cancel, .. } = self.context;
        if settings.effort == Effort::Fast {
            return Ok(None);
        }
        // Ranking the candidates will say why, if SigLIP cannot be loaded.
        let Ok(siglip) = assist.siglip(settings.device) else { return Ok(None) };
        let pictures: Vec<_> = guides.iter().map(Guide::to_image).collect();
        Ok(Some(siglip.score_icons(&self.subject, &pictures, cancel)?))
    }

    /// A near copy is kept only if we have its set's licence to give with it.
    fn accepts(&self, drawing: &Drawing) -> bool {
        self.original_of(drawing).is_none_or(|id| set_named(id).is_some())
    }
}
