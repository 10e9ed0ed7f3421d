// Every shape is a radius wrapped around a core: a point, a segment or a box.
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 vertexNormal;

layout(location = 2) in vec3 position;
layout(location = 3) in vec4 rotation;
layout(location = 4) in vec4 size;
layout(location = 5) in vec4 color;
layout(location = 6) in vec4 material; // sleep, glow, markings, tiles

uniform mat4 toClip;

vec3 rotate(vec3 v) { return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v); }

#ifndef DEPTH_ONLY
out vec3 worldPosition;
out vec3 normal;
out vec3 local;
flat out vec4 tint;
flat out vec3 extent;
flat out vec4 effects; // sleep, glow, markings, tiles
#endif

void main() {
    vec3 offset = corner * size.xyz + vertexNormal * size.w;
    vec3 world = position + rotate(offset);
    gl_Position = toClip * vec4(world, 1.0);
#ifdef DEPTH_ONLY
    gl_Position.z = max(gl_Position.z, -1.0); // whatever is above the map still casts into it
#else
    worldPosition = world;
    normal = rotate(vertexNormal);
    tint = vec4(toLinear(color.rgb), color.a);
    local = offset;
    extent = size.xyz;
    effects = material;
#endif
}
