#version 330 core
flat in vec3 in_shade;
flat in vec3 in_sun;
flat in vec4 style;
in vec2 cell;
in vec2 from_edges;
in vec3 in_shadow_map;
in float fog;

uniform sampler2DShadow shadows;
uniform vec3 horizon;

out vec4 pixel;

void main() {
    // Joints and the cells' own tones fade out where they would be finer than a pixel.
    vec2 blur = fwidth(cell) + 1e-5;
    vec2 at = vec2(cell.x + style.x * floor(cell.y), cell.y);
    vec2 joint = clamp((style.zw - 0.5 + abs(fract(at) - 0.5)) / blur + 0.5, 0.0, 1.0) * min(2.0 * style.zw / blur, 1.0);
    vec2 scrambled = fract(floor(at) * vec2(0.1031, 0.1137));
    float tone = fract(dot(scrambled, scrambled.yx + 19.19) * (scrambled.x + 7.7)) - 0.5;
    float detail = style.y * clamp(1.5 - 3.0 * max(blur.x, blur.y), 0.0, 1.0);
    float light = 1.0 + detail * (0.16 * tone - 0.3 * max(joint.x, joint.y));

    light *= 1.0 - 0.26 * (1.0 - smoothstep(-24.0, 56.0, from_edges.x));
    light *= 1.0 - 0.18 * clamp(6.0 - from_edges.y, 0.0, 1.0);
    vec3 colour = (in_shade + in_sun * texture(shadows, in_shadow_map)) * light;
    pixel = vec4(mix(colour, horizon, fog / (1.0 + fog)), 1);
}
