// Shows the cached artwork in the window. It is bound as the backdrop, and wraps around at its edges.

// `shift` is where the window's top left pixel is in the cache.
fn artwork_at(pixel: vec2f, shift: vec2f) -> vec4f {
    let size = vec2i(textureDimensions(backdrop));
    let place = vec2i(pixel + shift);
    return textureLoad(backdrop, select(place, place - size, place >= size), 0);
}

// Options: the shift.
@fragment
fn artwork(fragment: Fragment) -> @location(0) vec4f {
    return artwork_at(fragment.position.xy, entry(i32(fragment.paint + 0.5) + 1).zw);
}

// Points at which the artwork is read within one cell. No two share a row or a column.
const TAPS = 16;

// The least side of a cell in the window's pixels. In smaller ones the artwork's own anti-aliasing would show as heat.
const MIN_CELL = 2.5;

// Paint space: the guide's pixels. Options: the shift. More: (the window's size); (the page's colour).
//
// The guide and the artwork are each averaged over a *cell*: a pixel of the guide, or of one of its smaller levels. So
// paths that would rasterize to the guide show no heat along their edges, at any zoom.
@fragment
fn difference(fragment: Fragment) -> @location(0) vec4f {
    let paint = paint_of(fragment);
    let steps = paint.steps;
    let size = vec2f(textureDimensions(source));
    let wanted = ceil(log2(MIN_CELL * max(length(steps[0]), length(steps[1]))));
    let level = i32(clamp(wanted, 0.0, floor(log2(max(size.x, size.y)))));
    let cells = vec2f(textureDimensions(source, level));
    let place = paint.point * cells / size;
    let guide = textureLoad(source, vec2i(clamp(place, vec2f(0.0), cells - 0.5)), level);

    let to_window = mat2x2f(steps[1].y, -steps[0].y, -steps[1].x, steps[0].x) * (1.0 / determinant(steps));
    let last = entry(paint.more).xy - 0.5;
    var paths = vec4f(0.0);
    for (var tap = 0; tap < TAPS; tap++) {
        let within = (vec2f(vec2i(tap, (tap * 7) & (TAPS - 1))) + 0.5) / f32(TAPS);
        let pixel = fragment.position.xy + to_window * ((within - fract(place)) * size / cells);
        paths += artwork_at(clamp(pixel, vec2f(0.0), last), paint.options) / f32(TAPS);
    }

    let page = entry(paint.more + 1).rgb;
    let seen = guide.rgb + page * (1.0 - guide.a);
    let error = most(abs(seen - paths.rgb - page * (1.0 - paths.a)));
    // A dim copy of the guide says where the heat is.
    let dim = vec3f(0.07, 0.07, 0.1) + 0.14 * (1.0 - luminosity(seen));
    return vec4f(mix(dim, heat(error), smoothstep(0.06, 0.2, error)), 1.0);
}

// From violet through red to yellow: brighter is worse, for any colour vision.
fn heat(error: f32) -> vec3f {
    let warm = mix(vec3f(0.45, 0.15, 0.7), vec3f(0.95, 0.3, 0.25), saturate(error * 2.5 - 0.25));
    return mix(warm, vec3f(1.0, 0.92, 0.4), saturate(error * 2.0 - 1.0));
}
