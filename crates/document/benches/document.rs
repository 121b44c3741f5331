//! Times opening, editing and saving drawings of the usual size and far past it.

use std::time::Instant;

use inkloom_document::{Bundle, Edit, NodeKey, Scene, SvgFile};

fn median_ms<T>(mut work: impl FnMut() -> T) -> f64 {
    let mut times = [0.0; 5].map(|_| {
        let start = Instant::now();
        std::hint::black_box(work());
        start.elapsed().as_secs_f64() * 1000.0
    });
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for count in [100, 10_000, 100_000] {
        let path = |n: usize| {
            format!(
                "\n<path fill='#{:06x}' d='M{} {}c2-3 6-3 8 0s-1 7-4 8s-6-5-4-8z'/>",
                n * 97,
                n % 317 * 3,
                n / 317 * 3
            )
        };
        let text = format!("<svg viewBox='0 0 960 960'>{}\n</svg>", (0..count).map(path).collect::<String>());
        let resources = Bundle::default();
        let mut file = SvgFile::from_bytes(text.clone().into())?;
        let mut scene = Scene::new(&file.document, &resources)?;
        let node = file.document[NodeKey::ROOT].children().nth(count / 2).ok_or("no path")?;

        let read = median_ms(|| SvgFile::from_bytes(text.clone().into()));
        let resolve = median_ms(|| Scene::new(&file.document, &resources));
        let edit = median_ms(|| {
            let opacity = format!("0.{}", file.document.revision() + 1);
            let drafted = file.document.draft([Edit::set(node, "opacity", opacity)]);
            let (transaction, touched) = (file.document.commit("Opacity"), file.document.take_touched());
            (drafted, transaction, scene.refresh(&file.document, touched, &resources))
        });
        let write = median_ms(|| file.to_bytes(false));
        println!(
            "document, {count} paths: read {read:.2} ms, resolve {resolve:.2} ms, edit one {edit:.2} ms, write {write:.2} ms"
        );
    }
    Ok(())
}
