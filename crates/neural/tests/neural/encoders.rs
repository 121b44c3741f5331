//! The real checkpoints against the embeddings that `fixtures/make.py` took from transformers.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use inkloom_neural::{Cancel, Device, Dino, MiniLm, ModelError, Siglip, Store};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reference {
    texts: Vec<String>,
    pictures: Vec<String>,
    siglip_texts: Vec<Vec<f32>>,
    siglip_pictures: Vec<Vec<f32>>,
    siglip_log_odds: Vec<Vec<f32>>,
    minilm_texts: Vec<Vec<f32>>,
    dino_pictures: Vec<Vec<f32>>,
}

static REFERENCE: LazyLock<Reference> =
    LazyLock::new(|| serde_json::from_slice(&std::fs::read(fixture("embeddings.json")).unwrap()).unwrap());

static SIGLIP: LazyLock<Siglip> = LazyLock::new(|| Siglip::load(&store_with(Siglip::NAME), &Device::Cpu).unwrap());

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn pictures() -> Vec<image::RgbaImage> {
    REFERENCE.pictures.iter().map(|name| image::open(fixture(name)).unwrap().into_rgba8()).collect()
}

fn store_with(name: &str) -> Store {
    let store = Store::from_environment().unwrap();
    if !store.is_downloaded(store.model(name).unwrap()) {
        store.download(name, &Cancel::default(), |_| {}).unwrap();
    }
    store
}

#[track_caller]
fn assert_alike(found: &[Vec<f32>], expected: &[Vec<f32>], names: &[String]) {
    assert_eq!(found.len(), expected.len());
    for ((found, expected), name) in found.iter().zip(expected).zip(names) {
        let cosine: f32 = found.iter().zip(expected).map(|(left, right)| left * right).sum();
        println!("{cosine:.6} {name:.30}");
        assert!((cosine - 1.0).abs() < 0.001, "{name:?}: cosine {cosine}");
    }
}

#[test]
fn siglip_matches_transformers() {
    let cancel = Cancel::default();
    let texts: Vec<_> = REFERENCE.texts.iter().map(|text| SIGLIP.embed_text(text, &cancel).unwrap()).collect();
    assert_alike(&texts, &REFERENCE.siglip_texts, &REFERENCE.texts);

    let pictures = SIGLIP.embed_images(&pictures(), &cancel).unwrap();
    assert_alike(&pictures, &REFERENCE.siglip_pictures, &REFERENCE.pictures);

    for (text, row) in texts.iter().zip(&REFERENCE.siglip_log_odds) {
        for (picture, expected) in pictures.iter().zip(row) {
            let found = SIGLIP.log_odds(text, picture);
            assert!((found - expected).abs() < 0.25, "log-odds of {found}, not {expected}");
        }
    }
}

#[test]
fn siglip_stops_when_cancelled() {
    let cancel = Cancel::default();
    cancel.cancel();
    assert!(matches!(SIGLIP.embed_images(&[image::RgbaImage::new(8, 8)], &cancel), Err(ModelError::Cancelled)));
}

#[test]
fn minilm_matches_transformers() {
    let minilm = MiniLm::load(&store_with(MiniLm::NAME), &Device::Cpu).unwrap();
    // Twice over, so that batches hold more than one text.
    let texts = [&REFERENCE.texts[..]; 2].concat();
    let found = minilm.embed(&texts.iter().map(String::as_str).collect::<Vec<_>>()).unwrap();
    assert_alike(&found, &[&REFERENCE.minilm_texts[..]; 2].concat(), &texts);
}

#[test]
fn dino_matches_transformers() {
    let dino = Dino::load(&store_with(Dino::NAME), &Device::Cpu, 224).unwrap();
    let features: Vec<_> = pictures().iter().map(|picture| dino.see(picture).unwrap()).collect();
    let unit = |whole: &[f32]| {
        let length = whole.iter().map(|value| value * value).sum::<f32>().sqrt();
        whole.iter().map(|value| value / length).collect()
    };
    let found: Vec<_> = features.iter().map(|features| unit(&features.whole)).collect();
    assert_alike(&found, &REFERENCE.dino_pictures, &REFERENCE.pictures);
    assert!(features[0].distance(&features[0]) == 0.0 && features[0].distance(&features[1]) > 0.5);
}

#[test]
fn a_missing_or_damaged_model_names_the_remedy() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path());
    let failure = || Siglip::load(&store, &Device::Cpu).err().unwrap().to_string();
    assert_eq!(failure(), "siglip is not downloaded; run `inkloom models download siglip`");

    std::fs::create_dir(folder.path().join("siglip")).unwrap();
    for file in &store.model("siglip").unwrap().files {
        std::fs::File::create(folder.path().join("siglip").join(&file.name)).unwrap().set_len(file.size).unwrap();
    }
    assert!(failure().ends_with("`inkloom models download siglip` repairs it"));
}
