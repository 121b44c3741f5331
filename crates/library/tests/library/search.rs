use inkloom_library::{Library, Query, Style};
use proptest::prelude::*;

use crate::{difference, render, search};

/// Checks that the first icon for each prompt has one of the given pieces in its name, and is called close.
fn assert_first(cases: &[(&str, &str)]) {
    for (prompt, pieces) in cases {
        let first = &search(prompt)[0];
        let name = format!("-{}-", first.name);
        assert!(pieces.split(' ').any(|piece| name.contains(&format!("-{piece}-"))), "{prompt}: {}", first.name);
        assert!(first.is_close(), "{prompt}");
    }
}

#[test]
fn one_thing_shows_that_plain_thing_first() {
    let things = "anchor bell castle cloud crown elephant flag ghost hammer key leaf lemon moon owl snail tent violin";
    for thing in things.split(' ') {
        let name = &search(&format!("a {thing}"))[0].name;
        let plain = name.trim_end_matches("-fill").trim_end_matches("-filled").trim_end_matches("-outline");
        assert_eq!(plain, thing);
    }
}

#[test]
fn ideas_and_synonyms_find_their_pictures() {
    assert_first(&[
        ("delete", "trash"),
        ("sign out", "log-out logout sign-out"),
        ("preferences", "settings gear cog"),
        ("hide", "eye-off eye-slash"),
        ("no wifi", "wifi-off wifi-slash"),
        ("sparrow", "bird"),
        ("cappuccino", "coffee"),
        ("forgot password", "lock-question key password"),
    ]);
}

#[test]
fn spelling_does_not_matter() {
    assert_first(&[
        ("STRAWBERRIES", "strawberry"),
        ("knives", "knife knives"),
        ("café", "coffee"),
        ("stethoscpe", "stethoscope"),
        ("elefant", "elephant"),
        ("light house", "lighthouse light-house"),
        ("🦉", "owl"),
    ]);
}

#[test]
fn a_compound_finds_its_icon_or_else_its_head() {
    assert_first(&[
        ("a calendar with a clock", "calendar-clock"),
        ("a crossed out camera", "camera-off camera-slash"),
        ("a bear holding a balloon", "bear"),
        ("a tent under a rainbow", "tent"),
        ("four leaves", "leaves leaf"),
    ]);
}

#[test]
fn a_state_does_not_find_its_opposite() {
    assert!(search("a closed envelope").iter().all(|icon| !icon.name.contains("open")));
}

#[test]
fn unknown_things_are_not_called_close() {
    for prompt in ["", " ,;", "qwzx", "ракета"] {
        assert!(search(prompt).is_empty(), "{prompt}");
    }
    for prompt in ["walrus", "nevertheless"] {
        let found = search(prompt);
        assert!(found.len() == 4 && !found.iter().any(|icon| icon.is_close()), "{prompt}");
    }
}

#[test]
fn candidates_are_different_drawings() {
    for prompt in ["heart", "solid circle", "plus", "a red star", "arrow up, outline", "igloo"] {
        let pictures: Vec<_> = search(prompt).iter().map(|icon| render(&icon.svg, 48)).collect();
        assert_eq!(pictures.len(), 4, "{prompt}");
        for (at, picture) in pictures.iter().enumerate() {
            assert!(pictures[..at].iter().all(|earlier| difference(earlier, picture) > 2.0), "{prompt}");
        }
    }
}

#[test]
fn styles_mix_unless_one_is_asked() {
    let styles: Vec<_> = search("bell").iter().map(|icon| icon.style).collect();
    for style in Style::ALL {
        assert!(styles.contains(&style));
        let mut query = Query::parse("a solid house");
        query.style = Some(style);
        assert!(Library::embedded().search(&query, 4).iter().all(|icon| icon.style == style), "{style}");
    }
}

#[test]
fn a_color_covers_much_of_every_candidate() {
    for icon in search("a blue fish").into_iter().chain(search("a blue fox, flat")) {
        let inked: Vec<_> = render(&icon.svg, 64).into_iter().filter(|[.., alpha]| *alpha == 255).collect();
        let blue = inked.iter().filter(|[red, _, blue, _]| i32::from(*blue) > i32::from(*red) + 60).count();
        assert!(3 * blue > inked.len(), "{}", icon.name);
    }
}

#[test]
fn thin_lines_use_less_ink() {
    let ink = |prompt| render(&search(prompt)[0].svg, 96).iter().map(|pixel| f32::from(pixel[3])).sum::<f32>();
    assert!(ink("thin anchor") < 0.6 * ink("outline anchor"));
}

#[test]
fn asking_for_more_keeps_the_first() {
    let files = |count| Library::embedded().search(&Query::parse("tree"), count).into_iter().map(|icon| icon.svg);
    assert!(files(4).eq(files(40).take(4)));
    assert_eq!((files(0).count(), files(40).count()), (0, 40));
    assert!(files(usize::MAX).count() <= 128);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_prompt_gives_scores_in_range(
        prompt in "((\\PC{0,8}|[a-z]{1,9}|with|in|of|a|red|dark|without|thin|line|orange|cats|two|,|#f00|no) ){0,12}"
    ) {
        for icon in search(&prompt) {
            prop_assert!(icon.score > 0.0 && icon.score <= 1.0, "{}", icon.score);
        }
    }
}
