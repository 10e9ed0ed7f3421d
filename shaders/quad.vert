layout(location = 0) in vec3 corner;

layout(location = 2) in vec4 box;
layout(location = 3) in vec4 form;
layout(location = 4) in vec2 glyph;
layout(location = 5) in vec4 color;

uniform vec3 window; // its width and height

out vec2 local;
flat out vec4 shape; // half size, corner radius, outline
flat out vec2 source;
flat out vec4 tint;

void main() {
    local = corner.xy * (box.zw + (glyph.x < 0.0 ? 1.0 : 0.0)); // shapes need a pixel for their soft edge
    shape = vec4(box.zw, form.zw);
    source = glyph;
    tint = color;
    vec2 at = box.xy + local.x * form.xy + local.y * vec2(-form.y, form.x);
    gl_Position = vec4((at / window.xy * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
