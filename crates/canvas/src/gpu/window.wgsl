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

// Points at which the artwork is read within one pixel of a guide. No two share a row or a column.
const TAPS = 16;

// Paint space: the guide's pixels. Options: the shift. More: (the window's size); (the page's colour).
//
// An enlarged guide is compared pixel by pixel with the mean of the artwork over each, so that paths which would
// rasterize to the guide show no heat along their edges, however far the designer zooms in.
@fragment
fn difference(fragment: Fragment) -> @location(0) vec4f {
    let paint = paint_of(fragment);
    let area = determinant(paint.steps);
    let is_enlarged = abs(area) < 1.0;
    let guide = sampled(paint, select(LINEAR, NEAREST, is_enlarged));
    var paths = artwork_at(fragment.position.xy, paint.options);
    if is_enlarged {
        let steps = paint.steps;
        let to_window = mat2x2f(steps[1].y, -steps[0].y, -steps[1].x, steps[0].x) * (1.0 / area);
        let last = entry(paint.more).xy - 0.5;
        paths = vec4f(0.0);
        for (var tap = 0; tap < TAPS; tap++) {
            let within = (vec2f(vec2i(tap, (tap * 7) & (TAPS - 1))) + 0.5) / f32(TAPS);
            let pixel = fragment.position.xy + to_window * (within - fract(paint.point));
            paths += artwork_at(clamp(pixel, vec2f(0.0), last), paint.options) / f32(TAPS);
        }
    }
    let page = entry(paint.more + 1).rgb;
    let seen = guide.rgb + page * (1.0 - guide.a);
    let error = most(abs(seen - paths.rgb - page * (1.0 - paths.a)));
    // A dim copy of the guide says where the heat is.
    let dim = vec3f(0.07, 0.07, 0.1) + 0.14 * (1.0 - luminosity(seen));
    return vec4f(mix(dim, heat(error), smoothstep(0.03, 0.2, error)), 1.0);
}

// From violet through red to yellow: brighter is worse, for any colour vision.
fn heat(error: f32) -> vec3f {
    let warm = mix(vec3f(0.45, 0.15, 0.7), vec3f(0.95, 0.3, 0.25), saturate(error * 2.5 - 0.25));
    return mix(warm, vec3f(1.0, 0.92, 0.4), saturate(error * 2.0 - 1.0));
}
