in vec2 local;
flat in vec4 shape;
flat in vec2 source;
flat in vec4 tint;

uniform sampler2D glyphs;

out vec4 fragment;

void main() {
    vec2 past = abs(local) - shape.xy + shape.z;
    float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - shape.z;
    float cover = clamp(0.5 - outside, 0.0, 1.0);
    if (shape.w > 0.0) cover *= clamp(0.5 + outside + shape.w, 0.0, 1.0);
    if (source.x >= 0.0) {
        float ink = texelFetch(glyphs, ivec2(source + local + shape.xy), 0).r;
        cover = mix(ink, sqrt(ink), 0.4); // blending in screen colours thins light text
    }
    fragment = vec4(tint.rgb, tint.a * cover);
}
