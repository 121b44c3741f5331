use inkloom_assist::{Assist, Effort, Event, Generate, Job, Origin, Painting, Request, Settings, Source, Style};

use crate::{candidates, events, full_store, generate};

fn invent(prompt: &str, style: Option<Style>, count: u32) -> Job {
    let request = Generate { source: Source::Duet, style, count, ..Generate::new(prompt) };
    Assist::new(full_store()).start(Request::Generate(request), Settings::default())
}

#[tokio::test]
async fn the_guide_is_painted_then_paths_are_drawn_then_candidates_come() {
    let events = events(invent("umbrella", None, 2)).await;
    let first = events.iter().position(|event| matches!(event, Event::Candidate(_))).unwrap();
    let sketches = events[..first].iter().filter_map(|event| match event {
        Event::Sketch { slot: 0, painting: Painting(pixels), svg } => {
            Some((pixels.pixels().filter(|pixel| pixel[3] > 0).count(), svg.contains("fill=")))
        }
        _ => None,
    });
    let (painted, drawn): (Vec<_>, Vec<_>) = sketches.partition(|(_, has_paths)| !has_paths);
    assert!(painted[0].0 < drawn[0].0, "{painted:?} {drawn:?}");
    let made = candidates(&events);
    assert!(made.len() == 2 && made[0].svg != made[1].svg && made[0].score >= made[1].score);
    assert!(made.iter().all(|made| matches!(made.origin, Origin::Duet { .. }) && made.painting.is_some()));
}

#[tokio::test]
async fn the_prompts_colour_and_weight_reach_the_paths() {
    let events = events(invent("a thin blue cloud", None, 1)).await;
    let made = candidates(&events)[0];
    assert_eq!(made.name, "cloud");
    assert!(made.svg.contains(r#"stroke-width="1""#) && !made.svg.contains("#000"), "{}", made.svg);
}

#[tokio::test]
async fn a_subject_that_everyone_draws_alike_is_credited() {
    let events = events(invent("folder", Some(Style::Outline), 4)).await;
    let mut copies = 0;
    for made in candidates(&events) {
        let Origin::Duet { credits, .. } = &made.origin else { panic!("{:?}", made.origin) };
        let mark = credits.first().map(|credit| format!(r#"inkloom:set="{}""#, credit.set));
        assert_eq!(made.svg.contains(mark.as_deref().unwrap_or("inkloom:set")), mark.is_some(), "{}", made.svg);
        copies += credits.len();
    }
    assert!(copies > 0);
}

#[tokio::test]
async fn at_the_best_effort_good_new_drawings_join_the_librarys() {
    for subject in ["folder", "heart", "cloud", "lock"] {
        let events = events(generate(full_store(), subject, Effort::Best)).await;
        let made = candidates(&events);
        assert!(made[..4].iter().all(|made| matches!(made.origin, Origin::Library { .. })));
        assert!(made[4..].iter().all(|made| matches!(made.origin, Origin::Duet { traced: false, .. })));
        assert!(matches!(&events[..], [.., Event::Ranking { ranks }, Event::Done] if ranks.len() == made.len()));
        if made.len() > 4 {
            return;
        }
    }
    panic!("no new drawing was good enough");
}
