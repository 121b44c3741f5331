//! Which part of the world the canvas shows.

use kurbo::{Affine, Insets, Point, Rect, Size, Vec2};

/// The space around something fitted, as a part of the free area's shorter side.
const FIT_MARGIN: f64 = 0.06;
/// How small and how large the page may be on screen, in CSS pixels. Past the larger, the scene's `f32`s would show.
const PAGE_ON_SCREEN: (f64, f64) = (8.0, 500_000.0);

#[derive(Clone, Debug)]
pub(crate) struct Viewport {
    size: Size,
    /// What floating bars cover.
    covered: Insets,
    page: Rect,
    /// CSS pixels to a unit of the world.
    zoom: f64,
    /// Where the world's origin is on screen.
    origin: Vec2,
    /// Whether the designer has left the view where fitting the page put it, so that it should stay fitted.
    follows_page: bool,
}

impl Viewport {
    pub fn new(page: Rect) -> Self {
        let size = Size::new(800.0, 600.0);
        let mut viewport =
            Self { size, covered: Insets::ZERO, page, zoom: 1.0, origin: Vec2::ZERO, follows_page: true };
        viewport.fit_page();
        viewport
    }

    pub fn zoom(&self) -> f64 {
        self.zoom
    }

    /// From the world to the screen.
    pub fn transform(&self) -> Affine {
        Affine::scale(self.zoom).then_translate(self.origin)
    }

    pub fn to_world(&self, on_screen: Point) -> Point {
        ((on_screen.to_vec2() - self.origin) / self.zoom).to_point()
    }

    /// The whole canvas, in CSS pixels.
    pub fn area(&self) -> Rect {
        self.size.to_rect()
    }

    pub fn resize(&mut self, size: Size) {
        self.size = size;
        self.follow();
    }

    pub fn cover(&mut self, covered: Insets) {
        self.covered = covered;
    }

    /// Fits the page again if the designer hasn't moved the view.
    pub fn follow(&mut self) {
        if self.follows_page {
            self.fit_page();
        }
    }

    /// Returns whether the page has changed.
    pub fn set_page(&mut self, page: Rect) -> bool {
        page != std::mem::replace(&mut self.page, page)
    }

    pub fn pan(&mut self, by: Vec2) {
        self.origin += by;
        self.follows_page = false;
    }

    /// Sets the zoom, keeping what is at `fixed` on screen there.
    pub fn zoom_about(&mut self, zoom: f64, fixed: Point) {
        self.place(zoom, self.to_world(fixed), fixed);
    }

    /// Sets the zoom about the middle of the free area.
    pub fn zoom_to(&mut self, zoom: f64) {
        self.zoom_about(zoom, self.free_area().center());
    }

    pub fn fit(&mut self, area: Rect) {
        let free = self.free_area();
        let margin = 2.0 * FIT_MARGIN * free.size().min_side();
        let zoom = ((free.width() - margin) / area.width()).min((free.height() - margin) / area.height());
        self.place(if zoom.is_normal() { zoom } else { self.zoom }, area.center(), free.center());
    }

    pub fn fit_page(&mut self) {
        self.fit(self.page);
        // The page's edges and its grid then fall on whole pixels.
        self.place(
            if self.zoom > 4.0 { self.zoom.floor() } else { self.zoom },
            self.page.center(),
            self.free_area().center(),
        );
        self.origin = self.origin.round();
        self.follows_page = true;
    }

    fn place(&mut self, zoom: f64, in_world: Point, on_screen: Point) {
        let side = self.page.size().max_side();
        self.zoom = zoom.clamp((PAGE_ON_SCREEN.0 / side).min(1.0), (PAGE_ON_SCREEN.1 / side).max(64.0));
        self.origin = on_screen.to_vec2() - in_world.to_vec2() * self.zoom;
        self.follows_page = false;
    }

    /// What the bars leave free, unless that is nothing.
    fn free_area(&self) -> Rect {
        let Insets { x0, y0, x1, y1 } = self.covered;
        let free = Rect::new(x0, y0, self.size.width - x1, self.size.height - y1);
        if free.size().min_side() > 0.0 { free } else { self.area() }
    }
}
