in vec2 uv;
in vec4 tint;

uniform vec4 batch;
uniform sampler2D picture;

vec4 baseColor() {
#ifdef TEXTURED
    vec4 base = tint * texture(picture, uv);
    if (base.a < batch.w) discard;
    return base;
#else
    return tint;
#endif
}

#ifdef DEPTH_ONLY
void main() { baseColor(); }
#else
#include "lighting.glsl"

in vec3 worldPosition;
in vec3 normal;
in vec3 local;
flat in vec4 effects; // sleep, glow, markings, tiles
flat in float opacity;

out vec4 fragment;

void main() {
    vec3 albedo = toLinear(baseColor().rgb);
#ifdef FACETED
    // Steep ground is darker, and level ground has a grid that gives it scale.
    vec3 n = normalize(cross(dFdx(worldPosition), dFdy(worldPosition)));
    float lines = grid(worldPosition.xz, fwidth(worldPosition.xz) + 1e-6) * smoothstep(0.5, 0.8, n.y);
    albedo *= 1.0 - effects.w * (0.2 * lines + 0.3 * smoothstep(0.0, 0.35, 1.0 - abs(n.y)));
#else
    vec3 n = normalize(gl_FrontFacing ? normal : -normal);
#endif
#if !defined(SKINNED) && !defined(TEXTURED) && !defined(FACETED)
    albedo = quartered(albedo, local, effects.z);
#endif
    fragment = vec4(lit(albedo, worldPosition, n, effects.y, effects.x), opacity);
}
#endif
