//! The model that is built into the programs, and the fingerprints of the icons that it was trained on.

use std::sync::LazyLock;

use inkloom_library::corpus::Fingerprints;

use crate::Duet;

static WEIGHTS: &[u8] = include_bytes!("../../../models/duet.safetensors");

static FINGERPRINTS: LazyLock<Fingerprints> = LazyLock::new(|| {
    Fingerprints::open(include_bytes!("../../../models/duet.fingerprints")).expect("the fingerprints are tested")
});

/// Reads the model. Each call makes a copy in full precision.
pub fn duet() -> Duet {
    Duet::decode(WEIGHTS).expect("the embedded weights are tested")
}

/// Tells whether a drawing repeats one of the model's training icons.
pub fn fingerprints() -> &'static Fingerprints<'static> {
    &FINGERPRINTS
}
