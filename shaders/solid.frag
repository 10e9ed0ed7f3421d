#include "lighting.glsl"

in vec3 worldPosition;
in vec3 normal;
in vec3 local;
flat in vec4 tint;
flat in vec3 extent;
flat in vec4 effects; // sleep, glow, markings, tiles

out vec4 fragment;

#if defined(ROUND)
vec3 albedo(vec3 n) { return quartered(tint.rgb, local, effects.z); }
#elif defined(FLOOR)
vec3 albedo(vec3 n) {
    vec2 pixel = fwidth(worldPosition.xz) + 1e-6;
    float lines = 0.38 * grid(worldPosition.xz, pixel) + 0.5 * grid(worldPosition.xz * 0.2, pixel * 0.24);
    return tint.rgb * (1.0 + lines * step(0.9, n.y));
}
#else
// Edges catch the light, which tells a box from its neighbours in a stack. A sleeper's are white.
vec3 albedo(vec3 n) {
    vec3 inside = extent - abs(local);
    float bevel = min(0.014, 0.1 * min(extent.x, min(extent.y, extent.z)));
    vec3 pixel = fwidth(local) + 1e-6;
    vec3 near = clamp((bevel - inside) / pixel + 0.8, 0.0, 1.0) * min(2.0 * bevel / pixel + 0.2, 1.0);
    float edge = near.x + near.y + near.z - max(near.x, max(near.y, near.z)); // less the face itself
    float tiles = effects.w * grid(local.xz, pixel.xz) * step(0.9, n.y);
    edge = effects.z * min(edge, 1.0);
    return mix(tint.rgb * (1.0 + 0.45 * edge - 0.25 * tiles), vec3(1.0), 0.8 * edge * effects.x);
}
#endif

#ifdef ROUND
#define SLEEP_RIM 1.0
#else
#define SLEEP_RIM 0.0 // a flat face would be all rim
#endif

void main() {
    vec3 n = normalize(normal);
    fragment = vec4(lit(albedo(n), worldPosition, n, effects.y, SLEEP_RIM * effects.x), tint.a);
}
