// Lighting is done on linear colours. Gamma is taken as 2, which a software renderer can afford.
vec3 toLinear(vec3 color) { return color * color; }
vec3 toScreen(vec3 color) { return sqrt(color); }

// sky returns the screen colour in a direction, given its upward part. Distant things fade into it.
vec3 sky(float up) {
    const vec3 horizon = vec3(0.235, 0.290, 0.385);
    const vec3 zenith = vec3(0.075, 0.100, 0.165);
    const vec3 nadir = vec3(0.120, 0.150, 0.215);
    float away = up * up;
    return up > 0.0 ? mix(horizon, zenith, away / (away + 0.03)) : mix(horizon, nadir, away / (away + 0.25));
}
