// A model's vertex goes where its part takes it or, if SKINNED, to the weighted mean of four parts.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec2 mapping;
layout(location = 3) in vec4 color;
layout(location = 4) in vec4 parts; // in 255ths, as bytes arrive
layout(location = 5) in vec4 weights;

uniform mat4 toClip;
uniform sampler2D rows; // of every instance: its colour, its effects, and three for each part's matrix
uniform vec4 batch;     // the first row, the rows of an instance, whether its colour tints, and the cutoff

out vec2 uv;
out vec4 tint;
#ifndef DEPTH_ONLY
out vec3 worldPosition;
out vec3 normal;
out vec3 local;
flat out vec4 effects; // sleep, glow, markings, tiles
flat out float opacity;
#endif

vec4 row(int index) { return texelFetch(rows, ivec2(index & (ROWS_ACROSS - 1), index / ROWS_ACROSS), 0); }

mat3x4 matrix(int first) { return mat3x4(row(first), row(first + 1), row(first + 2)); }

void main() {
    int instance = int(batch.x) + gl_InstanceID * int(batch.y);
#ifdef SKINNED
    ivec4 at = instance + 2 + 3 * ivec4(parts * 255.0 + 0.5);
    mat3x4 toWorld = matrix(at.x) * weights.x + matrix(at.y) * weights.y + matrix(at.z) * weights.z + matrix(at.w) * weights.w;
#else
    mat3x4 toWorld = matrix(instance + 2);
#endif
    vec3 world = vec4(position, 1.0) * toWorld;
    gl_Position = toClip * vec4(world, 1.0);
    uv = mapping;
    tint = color;
#ifdef DEPTH_ONLY
    gl_Position.z = max(gl_Position.z, -1.0); // whatever is above the map still casts into it
#else
    vec4 own = row(instance);
    tint.rgb *= mix(vec3(1.0), own.rgb, batch.z);
    opacity = own.a;
    effects = row(instance + 1);
    worldPosition = world;
    local = position;
    // The cofactors keep a normal square to a surface that is stretched.
    vec3 x = toWorld[0].xyz, y = toWorld[1].xyz, z = toWorld[2].xyz;
    normal = vertexNormal * mat3(cross(y, z), cross(z, x), cross(x, y));
#endif
}
