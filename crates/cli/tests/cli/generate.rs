use std::collections::HashSet;

use inkloom_neural::Store;

use crate::scratch::{Scratch, finish};

#[test]
fn a_folder_gets_different_drawings_in_rank_order_with_their_notices() {
    let scratch = Scratch::new();
    let ran = scratch.run(0, &["generate", "rocket", "--json", "-o", "out"]);
    assert!(ran.stderr.lines().count() == 1 && ran.stderr.contains("inkloom models download"), "{}", ran.stderr);
    assert_eq!(scratch.names_in("out"), ["01.svg", "02.svg", "03.svg", "04.svg", "NOTICES.txt"]);
    let mut pictures = HashSet::new();
    for (rank, candidate) in (1..).zip(ran.candidates()) {
        let file = candidate["file"].as_str().unwrap();
        assert!(file.ends_with(&format!("0{rank}.svg")));
        assert_eq!(candidate["origin"], "library");
        assert!(candidate["score"].as_f64().unwrap() > 0.5 && candidate["ms"].is_u64());
        let [set, license] = ["set", "license"].map(|field| candidate["credits"][0][field].as_str().unwrap());
        assert!(scratch.text(file).contains(&format!(r#"inkloom:set="{set}""#)));
        assert!(license == "CC0-1.0" || scratch.text("out/NOTICES.txt").contains(&format!("({set})")));
        pictures.insert(scratch.drawn(file).into_raw());
    }
    assert_eq!(pictures.len(), 4);
}

#[test]
fn one_file_gets_the_best_candidate_every_time() {
    let scratch = Scratch::new();
    scratch.run(0, &["generate", "a red heart", "--style", "solid", "--seed", "7", "-o", "all"]);
    let ran = scratch.run(0, &["generate", "a red heart", "--style", "solid", "--seed", "7", "-o", "new/heart.svg"]);
    assert!(ran.stdout.lines().count() == 1 && ran.stdout.contains("library"));
    assert_eq!(scratch.names_in("new"), ["heart.NOTICES.txt", "heart.svg"]);
    assert_eq!(scratch.text("new/heart.svg"), scratch.text("all/01.svg"));
    let [red, green, _, alpha] = scratch.drawn("new/heart.svg")[(32, 32)].0;
    assert!(red > 180 && green < 100 && alpha == 255);
}

#[test]
fn a_name_with_a_dot_is_a_folder_if_it_is_one_or_ends_with_a_slash() {
    let scratch = Scratch::new();
    scratch.run(0, &["generate", "key", "--count", "1", "-o", "icons.v2/"]);
    scratch.run(0, &["generate", "key", "--count", "2", "-o", "icons.v2"]);
    assert_eq!(scratch.names_in("icons.v2")[..2], ["01.svg", "02.svg"]);
}

#[test]
fn best_effort_without_encoders_says_in_one_line_what_they_would_add() {
    let scratch = Scratch::new();
    let ran = scratch.run(0, &["generate", "camera", "--effort", "best", "--json", "-o", "out"]);
    assert_eq!((ran.stderr.lines().count(), ran.candidates().len()), (1, 4));
    ran.assert_says(&["ranked", "MB", "inkloom models download"]);
}

#[test]
fn best_effort_with_encoders_writes_in_the_new_order() {
    let scratch = Scratch::new();
    let mut command = scratch.command(&["generate", "a cat", "--effort", "best", "--json", "-o", "out"]);
    let ran = finish(0, command.env("INKLOOM_MODELS", Store::from_environment().unwrap().folder()));
    assert_eq!(ran.stderr, "", "this test needs `inkloom models download`");
    let scores: Vec<_> = ran.candidates().iter().map(|candidate| candidate["score"].as_f64().unwrap()).collect();
    assert!(scores.len() == 4 && scores.is_sorted_by(|better, worse| better > worse), "{scores:?}");
}

#[test]
fn wrong_calls_exit_with_2_and_write_nothing() {
    let (scratch, long) = (Scratch::new(), "rocket ".repeat(1000));
    for (arguments, cause) in [
        (&[" ", "-o", "out"][..], "empty"),
        (&[&long, "-o", "out"], "2000 characters"),
        (&["key", "--count", "0", "-o", "out"], "1 to 99"),
        (&["key", "--style", "cubist", "-o", "out"], "cubist"),
        (&["key", "--source", "oracle", "-o", "out"], "library"),
        (&["key", "--device", "abacus", "-o", "out"], "cpu"),
        (&["key", "-o", "key.docx"], "key.docx"),
        (&["key", "-o", "-"], "standard output"),
        (&["key"], "--output"),
    ] {
        scratch.run(2, &[&["generate"], arguments].concat()).assert_says(&[cause]);
    }
    assert!(scratch.names_in("").is_empty());
}

#[test]
fn a_failed_job_exits_with_1_and_leaves_earlier_work() {
    let scratch = Scratch::new();
    scratch.write("kept.svg", "earlier work");
    scratch.run(1, &["generate", "?!", "-o", "kept.svg"]).assert_says(&["words"]);
    scratch.run(1, &["generate", "key", "--device", "cuda", "-o", "kept.svg"]).assert_says(&["cuda", "cpu"]);
    scratch.run(1, &["generate", "key", "-o", "kept.svg/inside"]).assert_says(&["kept.svg", "folder"]);
    assert_eq!((scratch.names_in("").len(), scratch.text("kept.svg").as_str()), (1, "earlier work"));
}
