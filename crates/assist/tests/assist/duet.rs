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
    let events = events(invent("circle", Some(Style::Outline), 1)).await;
    let made = candidates(&events)[0];
    let Origin::Duet { credits, .. } = &made.origin else { panic!("{:?}", made.origin) };
    assert!(made.svg.contains(&format!(r#"inkloom:set="{}""#, credits[0].set)), "{}", made.svg);
}

#[tokio::test]
async fn at_the_best_effort_new_drawings_join_the_librarys() {
    let events = events(generate(full_store(), "heart", Effort::Best)).await;
    let is_new: Vec<_> = candidates(&events).iter().map(|made| matches!(made.origin, Origin::Duet { .. })).collect();
    assert_eq!(is_new[..5], [false, false, false, false, true]);
    assert!(matches!(&events[..], [.., Event::Ranking { ranks }, Event::Done] if ranks.len() == is_new.len()));
}
