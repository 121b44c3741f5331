use std::fs::{self, File};
use std::sync::Arc;

use image::{Rgba, RgbaImage};
use inkloom_assist::{Assist, Effort, Event, Origin, Request, Settings, Store, Topic, Vectorize, VectorizeSource};
use serde_json::json;
use tempfile::tempdir;

use crate::{candidates, events, full_store, generate};

#[tokio::test]
async fn fast_effort_gives_library_candidates_and_nothing_else() {
    let events = events(generate(full_store(), "umbrella", Effort::Fast)).await;
    assert_eq!((events.len(), events.last()), (5, Some(&Event::Done)));
    for (id, candidate) in (0..).zip(candidates(&events)) {
        let Origin::Library { credits } = &candidate.origin else { panic!("{:?}", candidate.origin) };
        assert_eq!(candidate.id, id);
        assert!(candidate.svg.contains(&format!(r#"inkloom:license="{}""#, credits[0].license)));
    }
}

#[tokio::test]
async fn best_effort_sends_the_same_candidates_first_and_then_ranks_them() {
    let fast = events(generate(full_store(), "umbrella", Effort::Fast)).await;
    let best = events(generate(full_store(), "umbrella", Effort::Best)).await;
    let drawings = |events| candidates(events).iter().map(|candidate| &candidate.svg).collect::<Vec<_>>();
    assert_eq!(drawings(&best[..4]), drawings(&fast));
    let ranks = best.iter().find_map(|event| if let Event::Ranking { ranks } = event { Some(ranks) } else { None });
    let mut ids: Vec<_> = ranks.unwrap().iter().map(|rank| rank.id).collect();
    ids.sort_unstable();
    assert_eq!(ids, [0, 1, 2, 3]);
}

#[tokio::test]
async fn missing_or_damaged_encoders_cost_only_the_ranking() {
    let folder = tempdir().unwrap();
    let store = Store::at(folder.path());
    let ending = async || match &events(generate(store.clone(), "key", Effort::Best)).await[..] {
        all @ [.., Event::Notice { topic, .. }, Event::Done] if candidates(all).len() == 4 => *topic,
        other => panic!("{other:?}"),
    };
    assert_eq!(ending().await, Topic::EncodersMissing);

    fs::create_dir(folder.path().join("siglip")).unwrap();
    for file in &store.model("siglip").unwrap().files {
        File::create(folder.path().join("siglip").join(&file.name)).unwrap().set_len(file.size).unwrap();
    }
    assert_eq!(ending().await, Topic::RankingFailed);
}

#[tokio::test]
async fn a_job_cancelled_while_it_ranks_sends_no_ranking() {
    let mut job = generate(full_store(), "umbrella", Effort::Best);
    while !matches!(job.next().await.unwrap(), Event::Progress { .. }) {}
    job.cancel_handle().cancel();
    assert_eq!(events(job).await, [Event::Cancelled]);
}

#[tokio::test]
async fn vectorize_sends_its_guide_first_and_serializes_it_without_pixels() {
    let image = Arc::new(RgbaImage::from_fn(40, 30, |x, _| Rgba([0, 0, 0, if x < 20 { 255 } else { 0 }])));
    let request = Request::Vectorize(Vectorize {
        image: image.clone(),
        source: VectorizeSource::Trace,
        options: Default::default(),
    });
    let events = events(Assist::new(full_store()).start(request, Settings::default())).await;
    let [Event::Guide(guide), .., Event::Candidate(traced), Event::Done] = &events[..] else { panic!("{events:?}") };
    assert!(Arc::ptr_eq(&guide.pixels, &image));
    assert_eq!(json!(events[0]), json!({ "kind": "guide", "width": 40, "height": 30 }));
    assert_eq!(json!(traced)["origin"], json!({ "kind": "trace" }));
}

#[tokio::test]
async fn a_bad_request_fails_with_its_cause() {
    let download = Request::Download { names: vec!["nothing".into()] };
    for (job, cause) in [
        (generate(full_store(), "\n", Effort::Best), "empty"),
        (generate(full_store(), &"é".repeat(2001), Effort::Fast), "2000 characters"),
        (Assist::new(full_store()).start(download, Settings::default()), "no model named nothing"),
    ] {
        let events = events(job).await;
        assert!(matches!(&events[..], [Event::Failed { message }] if message.contains(cause)), "{events:?}");
    }
}
