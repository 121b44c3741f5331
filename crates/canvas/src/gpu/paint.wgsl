// What every shader shares, and the paints of shapes. Shaders return premultiplied colours.

const TABLE_WIDTH = 1024;

@group(0) @binding(0) var table: texture_2d<f32>;
@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var source_sampler: sampler;
@group(2) @binding(0) var backdrop: texture_2d<f32>;

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) color: vec4f,
    @location(1) paint: f32,
}

@vertex
fn place(@location(0) position: vec2f, @location(1) color: vec4f, @location(2) paint: f32) -> Fragment {
    return Fragment(vec4f(position, 0.0, 1.0), vec4f(color.rgb * color.a, color.a), paint);
}

fn entry(index: i32) -> vec4f {
    return textureLoad(table, vec2i(index & (TABLE_WIDTH - 1), i32(u32(index) / u32(TABLE_WIDTH))), 0);
}

// What `Recorder::ink` put in the table.
struct Paint {
    // The fragment, in the paint's own space.
    point: vec2f,
    // How far that moves for a pixel across and a pixel down.
    steps: mat2x2f,
    options: vec2f,
    // The index of the entries that follow.
    more: i32,
}

fn paint_of(fragment: Fragment) -> Paint {
    let index = i32(fragment.paint + 0.5);
    let first = entry(index);
    let second = entry(index + 1);
    let steps = mat2x2f(first.xy, first.zw);
    return Paint(steps * fragment.position.xy + second.xy, steps, second.zw, index + 2);
}

@fragment
fn solid(fragment: Fragment) -> @location(0) vec4f {
    return fragment.color;
}

const REFLECT = 1.0;
const REPEAT = 2.0;

// Options: the spread, and whether the stops are in linear RGB.
// More: (centre, focal radius, radius), with the focus at the origin, or a negative radius for a gradient along x;
// (the number of stops); then (offset) and (colour, not premultiplied) for each stop.
@fragment
fn gradient(fragment: Fragment) -> @location(0) vec4f {
    if fragment.paint < -0.5 {
        return fragment.color;
    }
    let paint = paint_of(fragment);
    let circles = entry(paint.more);
    var along = vec2f(paint.point.x, 1.0);
    if circles.w >= 0.0 {
        along = between_circles(paint.point, circles.xy, circles.z, circles.w - circles.z);
    }
    var offset = along.x;
    if paint.options.x == REFLECT {
        offset = 1.0 - abs(2.0 * fract(offset * 0.5) - 1.0);
    } else if paint.options.x == REPEAT {
        offset = fract(offset);
    }
    let color = between_stops(offset, paint.more + 2, i32(entry(paint.more + 1).x));
    var rgb = color.rgb;
    if paint.options.y > 0.0 {
        rgb = select(1.055 * pow(max(rgb, vec3f(1e-6)), vec3f(1.0 / 2.4)) - 0.055, rgb * 12.92, rgb <= vec3f(0.0031308));
    }
    return vec4f(rgb, 1.0) * (color.a * fragment.color.a * along.y);
}

// The last of the circles, from the focal one at 0 to the outer one at 1, that passes through `point`,
// and 1 if there is any such circle or else 0.
fn between_circles(point: vec2f, centre: vec2f, radius: f32, growth: f32) -> vec2f {
    let a = dot(centre, centre) - growth * growth;
    let b = dot(point, centre) + radius * growth;
    let c = dot(point, point) - radius * radius;
    let discriminant = b * b - a * c;
    // This form of the roots keeps its precision as the focus nears the outer circle, where `a` is 0.
    let q = b + select(-1.0, 1.0, b >= 0.0) * sqrt(max(discriminant, 0.0));
    let near = select(c / q, 0.0, q == 0.0);
    let far = select(q / a, near, abs(a) < 1e-5);
    let last = max(near, far);
    let offset = select(min(near, far), last, radius + last * growth >= 0.0);
    return vec2f(offset, f32(discriminant >= 0.0 && radius + offset * growth >= 0.0));
}

// Searching the stops themselves, rather than a ramp of them, keeps a hard stop hard at any zoom.
fn between_stops(offset: f32, stops: i32, count: i32) -> vec4f {
    var low = 0;
    var high = count - 1;
    while high - low > 1 {
        let middle = (low + high) >> 1u;
        if offset < entry(stops + 2 * middle).x {
            high = middle;
        } else {
            low = middle;
        }
    }
    let start = entry(stops + 2 * low).x;
    let share = saturate((offset - start) / max(entry(stops + 2 * high).x - start, 1e-9));
    return mix(entry(stops + 2 * low + 1), entry(stops + 2 * high + 1), share);
}

const NEAREST = 0.0;
const LINEAR = 1.0;

// Paint space: the source's pixels. Options: the sampling.
@fragment
fn image(fragment: Fragment) -> @location(0) vec4f {
    let paint = paint_of(fragment);
    return sampled(paint, paint.options.x) * fragment.color.a;
}

fn sampled(paint: Paint, sampling: f32) -> vec4f {
    let size = vec2f(textureDimensions(source));
    if sampling == NEAREST {
        return textureSampleLevel(source, source_sampler, (floor(paint.point) + 0.5) / size, 0.0);
    }
    if sampling == LINEAR {
        let footprint = max(length(paint.steps[0]), length(paint.steps[1]));
        return textureSampleLevel(source, source_sampler, paint.point / size, max(log2(footprint), 0.0));
    }
    let corner = floor(paint.point - 0.5);
    let across = mitchell(paint.point.x - 0.5 - corner.x);
    let down = mitchell(paint.point.y - 0.5 - corner.y);
    var sum = vec4f(0.0);
    for (var tap = 0; tap < 16; tap++) {
        let step = vec2i(tap & 3, tap >> 2u);
        let pixel = clamp(vec2i(corner) + step - 1, vec2i(0), vec2i(size) - 1);
        sum += textureLoad(source, pixel, 0) * (across[step.x] * down[step.y]);
    }
    let alpha = saturate(sum.a);
    return vec4f(clamp(sum.rgb, vec3f(0.0), vec3f(alpha)), alpha);
}

// The weights of four pixels in a row, for a point `t` of the way from the second to the third
// (Mitchell and Netravali 1988, with B = C = 1/3).
fn mitchell(t: f32) -> vec4f {
    let inner = vec2f(t, 1.0 - t);
    let outer = 1.0 - inner;
    let near = ((21.0 * inner - 36.0) * inner * inner + 16.0) / 18.0;
    let far = (7.0 * outer - 6.0) * outer * outer / 18.0;
    return vec4f(far.x, near.x, near.y, far.y);
}
