// Puts a finished layer onto what is under it.

// Paint space: the source's pixels. Options: how many of them lie along one of the target's, to be averaged.
@fragment
fn layer(fragment: Fragment) -> @location(0) vec4f {
    let paint = paint_of(fragment);
    let side = i32(paint.options.x);
    let corner = vec2i(round(paint.point - 0.5 * paint.options.x));
    var sum = vec4f(0.0);
    for (var y = 0; y < side; y++) {
        for (var x = 0; x < side; x++) {
            sum += textureLoad(source, corner + vec2i(x, y), 0);
        }
    }
    return sum * (fragment.color.a / f32(side * side));
}

// Paint space: the source's pixels. Options: the blend mode. The backdrop is a copy of the target.
// The formulas are those of Compositing and Blending Level 1.
@fragment
fn mixed_layer(fragment: Fragment) -> @location(0) vec4f {
    let paint = paint_of(fragment);
    let over = textureLoad(source, vec2i(paint.point), 0) * fragment.color.a;
    let under = textureLoad(backdrop, vec2i(fragment.position.xy), 0);
    let mode = i32(paint.options.x);
    if mode == PLUS_LIGHTER {
        return saturate(over + under);
    }
    let mixed = blend(mode, saturate(under.rgb / max(under.a, 1e-6)), saturate(over.rgb / max(over.a, 1e-6)));
    return over * (1.0 - under.a) + under * (1.0 - over.a) + vec4f(mixed, 1.0) * (over.a * under.a);
}

// In the order of usvg's `BlendMode`.
const MULTIPLY = 1;
const SCREEN = 2;
const OVERLAY = 3;
const DARKEN = 4;
const LIGHTEN = 5;
const COLOR_DODGE = 6;
const COLOR_BURN = 7;
const HARD_LIGHT = 8;
const SOFT_LIGHT = 9;
const DIFFERENCE = 10;
const EXCLUSION = 11;
const HUE = 12;
const SATURATION = 13;
const COLOR = 14;
const LUMINOSITY = 15;
const PLUS_LIGHTER = 16;

fn blend(mode: i32, under: vec3f, over: vec3f) -> vec3f {
    var mixed = over;
    switch mode {
        case MULTIPLY: { mixed = under * over; }
        case SCREEN: { mixed = under + over - under * over; }
        case OVERLAY: { mixed = hard_light(over, under); }
        case DARKEN: { mixed = min(under, over); }
        case LIGHTEN: { mixed = max(under, over); }
        case COLOR_DODGE: { mixed = saturate(under / max(1.0 - over, vec3f(1e-6))); }
        case COLOR_BURN: { mixed = 1.0 - saturate((1.0 - under) / max(over, vec3f(1e-4))); }
        case HARD_LIGHT: { mixed = hard_light(under, over); }
        case SOFT_LIGHT: { mixed = soft_light(under, over); }
        case DIFFERENCE: { mixed = abs(under - over); }
        case EXCLUSION: { mixed = under + over - 2.0 * under * over; }
        case HUE: { mixed = with_luminosity(with_saturation(over, saturation(under)), luminosity(under)); }
        case SATURATION: { mixed = with_luminosity(with_saturation(under, saturation(over)), luminosity(under)); }
        case COLOR: { mixed = with_luminosity(over, luminosity(under)); }
        case LUMINOSITY: { mixed = with_luminosity(under, luminosity(over)); }
        default: {}
    }
    return mixed;
}

fn hard_light(under: vec3f, over: vec3f) -> vec3f {
    return select(1.0 - 2.0 * (1.0 - under) * (1.0 - over), 2.0 * under * over, over <= vec3f(0.5));
}

fn soft_light(under: vec3f, over: vec3f) -> vec3f {
    let lifted = select(sqrt(under), ((16.0 * under - 12.0) * under + 4.0) * under, under <= vec3f(0.25));
    return under + (2.0 * over - 1.0) * select(lifted - under, under * (1.0 - under), over <= vec3f(0.5));
}

fn least(color: vec3f) -> f32 {
    return min(color.r, min(color.g, color.b));
}

fn most(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

fn luminosity(color: vec3f) -> f32 {
    return dot(color, vec3f(0.3, 0.59, 0.11));
}

fn saturation(color: vec3f) -> f32 {
    return most(color) - least(color);
}

fn with_saturation(color: vec3f, wanted: f32) -> vec3f {
    return (color - least(color)) * wanted / max(saturation(color), 1e-4);
}

fn with_luminosity(color: vec3f, wanted: f32) -> vec3f {
    let chroma = color - luminosity(color);
    let room = min(wanted / max(-least(chroma), 1e-6), (1.0 - wanted) / max(most(chroma), 1e-6));
    return wanted + chroma * min(room, 1.0);
}
