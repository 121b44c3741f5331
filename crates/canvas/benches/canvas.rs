//! Times frames of a 1280 × 800 window that shows all of a drawing of many small paths.
//!
//! Figures are CPU time of the calling thread, wgpu's share included. The device finishes each frame off the clock.

use std::error::Error;
use std::fmt::Write;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use inkloom_canvas::{Canvas, Drawn, Frame, GuideView, Offscreen, Theme};
use inkloom_document::{Bundle, Document, NodeKey, Scene};
use kurbo::Affine;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

const SIZE: [u32; 2] = [1280, 800];

/// More calls than any frame takes to be refined.
const MAX_REFINING_STEPS: usize = 200;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Curved blobs that cover the page about once. One in four has a stroke.
fn drawing(paths: usize) -> Outcome<Document> {
    let mut random = StdRng::seed_from_u64(1);
    let size = (f64::from(SIZE[0] * SIZE[1]) / paths as f64).sqrt();
    let mut text = String::from(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1280 800">"#);
    for index in 0..paths {
        let [x, y] = SIZE.map(|side| random.random_range(0..side));
        let [a, b, c] = [(); 3].map(|()| size * random.random_range(0.4..1.2));
        let fill = random.random_range(0..1 << 24);
        let stroke = if index % 4 == 0 { "#222" } else { "none" };
        let data = format!("M{x} {y}c{a:.2} -{b:.2} {c:.2} {a:.2} {b:.2} {c:.2}s-{a:.2} {b:.2} -{c:.2} 0z");
        write!(text, r##"<path d="{data}" fill="#{fill:06x}" stroke="{stroke}"/>"##)?;
    }
    Ok(Document::parse(&(text + "</svg>"))?)
}

struct Window<'a> {
    offscreen: &'a Offscreen,
    canvas: Canvas,
    target: wgpu::TextureView,
    scene: Scene,
    view: Affine,
}

impl Window<'_> {
    /// The time that `change` and the frame after it take.
    fn frame(&mut self, at_rest: bool, change: impl FnOnce(&mut Self)) -> Outcome<(Duration, Drawn)> {
        let start = ThreadTime::now();
        change(self);
        let frame = Frame {
            scene: &self.scene,
            guides: &[],
            guide_view: GuideView::default(),
            view: self.view,
            size: SIZE,
            pixel_ratio: 1.0,
            theme: Theme::default(),
            overlay: &[],
            at_rest,
        };
        let drawn = self.canvas.draw(&frame, &self.target);
        let time = start.elapsed();
        self.offscreen.device().poll(wgpu::PollType::wait_indefinitely())?;
        Ok((time, drawn))
    }

    fn time(&mut self, name: &str, runs: u32, mut change: impl FnMut(&mut Self, f64)) -> Outcome<()> {
        let (mut own, mut whole) = (Vec::new(), Vec::new());
        for run in 1..=runs {
            let start = Instant::now();
            own.push(self.frame(false, |window| change(window, run.into()))?.0);
            whole.push(start.elapsed());
        }
        report(name, own, whole);
        Ok(())
    }
}

fn report(name: &str, own: Vec<Duration>, whole: Vec<Duration>) {
    let [own, whole] = [own, whole].map(|mut times| {
        times.sort();
        times[times.len() / 2].as_secs_f64() * 1000.0
    });
    println!("canvas, {name}: {own:.2} ms of our CPU time, {whole:.0} ms until the device has finished");
}

fn main() -> Outcome<()> {
    let offscreen = Offscreen::new()?;
    for paths in [10_000, 100_000] {
        let document = drawing(paths)?;
        let scene = Scene::new(&document, &Bundle::default())?;
        let dragged = document[NodeKey::ROOT].children().nth(paths / 2).ok_or("the drawing is empty")?;
        let (canvas, target) = (offscreen.canvas(), offscreen.target(SIZE));
        let mut window = Window { offscreen: &offscreen, canvas, target, scene, view: Affine::IDENTITY };
        let name = |what: &str| format!("{paths} paths, {what}");

        window.time(&name("first frame"), 3, |window, _| window.canvas = offscreen.canvas())?;
        window.time(&name("nothing changed"), 21, |_, _| {})?;
        window.time(&name("drag one"), 41, |window, run| {
            window.scene.set_transforms(&document, [(dragged, Affine::translate((run * 2.3, run * 1.1)))]);
        })?;
        window.time(&name("zoom by 3%"), 9, |window, run| window.view = Affine::scale(1.03f64.powf(run)))?;

        // The first frame at rest draws everything again, at the new zoom.
        let start = Instant::now();
        let (time, _) = window.frame(true, |_| {})?;
        report(&name("come to rest after zooming"), vec![time], vec![start.elapsed()]);
        let (mut own, mut whole) = (Vec::new(), Vec::new());
        for _ in 0..MAX_REFINING_STEPS {
            let start = Instant::now();
            let (time, drawn) = window.frame(true, |_| {})?;
            own.push(time);
            whole.push(start.elapsed());
            if drawn == Drawn::Refined {
                break;
            }
        }
        report(&name(&format!("one of {} refining steps", own.len())), own, whole);

        window.view = Affine::scale(4.0).then_translate((0.0, -1024.0).into());
        let _ = window.frame(true, |_| {})?;
        // Each frame brings a column of tiles into view that has never been drawn.
        window.time(&name("pan by 256 pixels at 4x"), 13, |window, run| {
            window.view = Affine::scale(4.0).then_translate((-256.0 * run, -1024.0).into());
        })?;
    }
    Ok(())
}
