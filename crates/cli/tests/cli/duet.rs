use crate::scratch::Scratch;

const FLAG: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">
<path d="M5 21V4h14l-3 5 3 5H5" fill="none" stroke="navy" stroke-width="2" stroke-linejoin="round"/></svg>"#;

#[test]
fn a_seed_repeats_and_the_guide_is_saved_apart() {
    let scratch = Scratch::new();
    let generate = |seed, name| {
        let call = ["generate", "umbrella", "--source", "duet", "--count", "1", "--json", "--guide", "guide.png"];
        let ran = scratch.run(0, &[&call[..], &["--seed", seed, "-o", name]].concat());
        assert!(ran.candidates()[0]["origin"].as_str().unwrap().starts_with("duet"));
        scratch.text(name)
    };
    let [first, again, other] = [generate("1", "a.svg"), generate("1", "b.svg"), generate("2", "c.svg")];
    assert!(first == again && first != other && !first.contains("guide"));
    assert_eq!(scratch.picture("guide.png").dimensions(), (48, 48));
}

#[test]
fn a_line_icon_comes_back_in_its_colour_and_looks_like_it() {
    let scratch = Scratch::new();
    scratch.write("flag.svg", FLAG);
    scratch.run(0, &["convert", "flag.svg", "--width", "384", "-o", "flag.png"]);
    let ran = scratch.run(0, &["vectorize", "flag.png", "--source", "duet", "--json", "-o", "back.svg"]);
    assert_eq!((ran.candidates()[0]["origin"].as_str(), &*ran.stderr), (Some("duet"), ""));
    assert!(scratch.text("back.svg").contains("#000080"), "{}", scratch.text("back.svg"));
    let (original, back) = (scratch.drawn("flag.svg"), scratch.drawn("back.svg"));
    assert!(original.pixels().zip(back.pixels()).filter(|(left, right)| left[3].abs_diff(right[3]) > 128).count() < 20);
    scratch
        .run(2, &["vectorize", "flag.png", "--source", "duet", "--colors", "2", "-o", "x"])
        .assert_says(&["--colors"]);
}

#[test]
fn weights_tuned_on_a_folder_can_generate() {
    let scratch = Scratch::new();
    scratch.write("mine/ic_flag_24px.svg", FLAG);
    scratch.run(0, &["train", "duet", "--folder", "mine", "--total-steps", "1", "--batch", "500", "-o", "run"]);
    let call = ["generate", "flag", "--source", "duet", "--count", "1", "-o", "flag.svg", "--weights"];
    scratch.run(0, &[&call[..], &["run/duet.safetensors"]].concat());
    assert!(scratch.drawn("flag.svg").pixels().any(|pixel| pixel[3] == 255));
    scratch.run(1, &[&call[..], &["run/losses.csv"]].concat()).assert_says(&["losses.csv", "not weights"]);

    scratch.write("mine/broken.svg", "<svg");
    scratch.run(1, &["train", "duet", "--folder", "mine", "-o", "other"]).assert_says(&["broken.svg"]);
}
