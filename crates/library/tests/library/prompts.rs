use inkloom_library::{Color, LineWeight, Query, Style};

#[test]
fn style_words_are_read_and_are_not_the_subject() {
    for (prompt, style, head) in [
        ("tent, outline style", Some(Style::Outline), "tent"),
        ("line icon of a tent", Some(Style::Outline), "tent"),
        ("a filled bell", Some(Style::Solid), "bell"),
        ("silhouette of a horse", Some(Style::Solid), "horse"),
        ("a flat colour owl", Some(Style::Flat), "owl"),
        ("line chart", None, "line chart"),
        ("flat tire", None, "flat tire"),
        ("outline", None, "outline"),
    ] {
        let query = Query::parse(prompt);
        assert_eq!((query.style, query.head()), (style, Some(head)), "{prompt}");
    }
}

#[test]
fn a_line_weight_implies_an_outline() {
    let query = Query::parse("anchor, thin lines");
    assert_eq!((query.style, query.line_weight), (Some(Style::Outline), Some(LineWeight::Thin)));
}

#[test]
fn a_color_belongs_to_the_main_subject_only() {
    let red = Query::parse("a red kite").color;
    assert!(red.is_some_and(|Color([red, green, blue])| red > 200 && green < 80 && blue < 80));
    for prompt in ["kite in red", "kite, red", "a red kite above a green hill"] {
        assert_eq!(Query::parse(prompt).color, red, "{prompt}");
    }
    assert_eq!(Query::parse("a cat with a red hat").color, None);
    assert_eq!(Query::parse("#0a8 kite").color, Some(Color::from_hex(0x00aa88)));
}

#[test]
fn shades_are_lighter_or_darker() {
    let brightness = |prompt| Query::parse(prompt).color.unwrap().0.map(u32::from).iter().sum::<u32>();
    assert!(brightness("dark blue kite") < brightness("blue kite"));
    assert!(brightness("light blue kite") > brightness("blue kite"));
}

#[test]
fn color_words_can_be_subjects() {
    for (prompt, head) in [("orange", "orange"), ("a sliced orange", "orange"), ("blackboard", "blackboard")] {
        let query = Query::parse(prompt);
        assert_eq!((query.head(), query.color), (Some(head), None), "{prompt}");
    }
    assert_eq!(Query::parse("red cross").head(), Some("red cross"));
}

#[test]
fn the_head_is_the_main_subject() {
    for (prompt, head) in [
        ("Please draw me an icon of a cute little turtle", "turtle"),
        ("a bear holding a balloon", "bear"),
        ("a robot playing guitar", "robot"),
        ("an electric charging station", "station"),
        ("a bunch of grapes", "grapes"),
        ("a dog sleeping", "dog"),
        ("camera off", "camera"),
        ("refresh the page", "refresh"),
        ("stop sign", "stop"),
    ] {
        assert_eq!(Query::parse(prompt).head(), Some(head), "{prompt}");
    }
}
