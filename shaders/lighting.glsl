uniform vec3 eye;
uniform vec4 focus; // where the camera looks, and from how far
uniform vec4 sun;   // the direction to it, and a shadow texel in metres
uniform mat4 toShadow;
uniform sampler2DShadow shadowMap;

float tap(float x, float y, float depth) { return textureLod(shadowMap, vec3(x, y, depth), 0.0); }

// filtered returns the mean of a square of filtered taps, a texel apart. Two or three along a side weigh
// at most four texels, so two taps placed between those can give them the same weights.
float filtered(vec2 at, float depth) {
#if SHADOW_TAPS == 1
    return tap(at.x, at.y, depth);
#else
    const float taps = float(SHADOW_TAPS), side = float(SHADOW_SIDE);
    vec2 corner = at * side - 0.5 * taps, past = fract(corner), first = floor(corner) + 0.5;
    vec2 low = (first + 1.0 / (2.0 - past)) / side, high = (first + 2.0 + (taps - 2.0) * past / (1.0 + past)) / side;
    vec2 share = (taps - 2.0 + past) / taps;
    return mix(mix(tap(low.x, low.y, depth), tap(high.x, low.y, depth), share.x),
               mix(tap(low.x, high.y, depth), tap(high.x, high.y, depth), share.x), share.y);
#endif
}

// shadowFactor returns how much of the sun reaches a point.
float shadowFactor(vec3 worldPosition, vec3 n) {
#ifdef BOX
    // Multisampling shades a face at the pixel's middle, which in an inside corner may lie within the next box, in its shadow.
    const float aboutTwoPixels = 0.003;
    worldPosition = mix(worldPosition, eye, aboutTwoPixels);
#endif
    vec3 at = (toShadow * vec4(worldPosition + n * sun.w * (1.0 + 0.6 * float(SHADOW_TAPS)), 1.0)).xyz;
    vec2 fromMiddle = abs(at.xy - 0.5);
    return mix(filtered(at.xy, min(at.z, 1.0)), 1.0, clamp(max(fromMiddle.x, fromMiddle.y) * 12.0 - 5.0, 0.0, 1.0));
}

// grid returns the cover of lines a pixel wide, which fade out before they would crowd together.
float grid(vec2 cell, vec2 pixel) {
    vec2 cover = clamp(1.0 - abs(fract(cell + 0.5) - 0.5) / pixel, 0.0, 1.0) * clamp(1.0 - 5.0 * pixel, 0.0, 1.0);
    return max(cover.x, cover.y);
}

// quartered lightens alternate quarters about a body's y axis, so that rolling shows.
vec3 quartered(vec3 color, vec3 local, float strength) {
    float side = local.x * local.z;
    return mix(color, vec3(0.9), 0.45 * strength * clamp(0.5 + side / (fwidth(side) + 1e-12), 0.0, 1.0));
}

// lit returns the screen colour of a surface. FLOOR leaves out what only bodies need, and GLOSSY adds a highlight.
// A sleeper keeps its colour, and gets a white rim.
vec3 lit(vec3 albedo, vec3 worldPosition, vec3 n, float glow, float sleep) {
    const vec3 sunlight = vec3(0.95, 0.86, 0.72);
    const vec3 skylight = vec3(0.36, 0.42, 0.54);
    const vec3 bounce = vec3(0.17, 0.17, 0.20);

    vec3 toEye = normalize(eye - worldPosition);
    float direct = max(dot(n, sun.xyz), 0.0) * shadowFactor(worldPosition, n);
    vec3 color = albedo * (mix(bounce, skylight, 0.5 + 0.5 * n.y) + sunlight * direct);
    float fog = smoothstep(0.5, 3.2, length(worldPosition.xz - focus.xz) / focus.w);

#ifndef FLOOR
    float facing = max(dot(n, toEye), 0.0);
    float rim = (1.0 - facing) * (1.0 - facing);
    color += albedo * 0.12 * facing + glow * (0.10 + 0.6 * rim);
    color = mix(color, vec3(0.9), 0.7 * sleep * rim * rim);
    fog *= 0.55 * fog * (1.0 - glow); // bodies stay in sight after the floor has gone, and a goal always does
#endif
#ifdef GLOSSY
    float gloss = max(dot(n, normalize(sun.xyz + toEye)), 0.0);
    gloss *= gloss, gloss *= gloss, gloss *= gloss, gloss *= gloss, gloss *= gloss;
    color += GLOSSY * gloss * direct + 0.14 * rim * rim * skylight;
#endif
    return mix(toScreen(color), sky(-toEye.y), fog);
}
