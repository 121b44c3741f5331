use std::collections::BTreeMap;

use inkloom_library::WordVectors;

fn dot(left: &[f32], right: &[f32]) -> f32 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

#[test]
fn synonyms_are_close_and_strangers_are_not() {
    let vectors = WordVectors::embedded();
    for (word, synonym, stranger) in [
        ("sofa", "couch", "comet"),
        ("bigger", "larger", "violin"),
        ("erase", "delete", "tulip"),
        ("trash", "garbage", "spin"),
    ] {
        assert!(vectors.similarity(word, synonym).unwrap() > 0.4, "{word}");
        assert!(vectors.similarity(word, stranger).unwrap() < 0.2, "{word}");
    }
}

#[test]
fn the_vocabulary_covers_instructions() {
    for word in "make the leftmost circles slightly darker and recolour its outline".split(' ') {
        let vector = WordVectors::embedded().get(word).unwrap_or_else(|| panic!("{word} has no vector"));
        assert!((dot(&vector, &vector) - 1.0).abs() < 1e-4);
    }
    assert_eq!(WordVectors::embedded().get("qwzx"), None);
}

#[test]
fn four_bits_keep_a_vectors_direction() {
    let vector = |seed: f32| std::array::from_fn(|at| (seed * (at * at) as f32).sin() + (seed * at as f32).cos());
    let originals = BTreeMap::from([("first".to_owned(), vector(0.7)), ("second".to_owned(), vector(1.9))]);
    let bytes = WordVectors::encode(&originals).unwrap();
    let vectors = WordVectors::open(&bytes).unwrap();
    for (word, original) in &originals {
        assert!(dot(&vectors.get(word).unwrap(), original) / dot(original, original).sqrt() > 0.99);
    }
    let expected = dot(&vectors.get("first").unwrap(), &vectors.get("second").unwrap());
    assert!((vectors.similarity("first", "second").unwrap() - expected).abs() < 1e-5);
}
