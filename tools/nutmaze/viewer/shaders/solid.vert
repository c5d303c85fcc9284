#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour;   // and how much it glows
layout(location = 3) in vec4 pattern;  // a cell's width and height, the stagger, the contrast
layout(location = 4) in vec2 heights;  // of the brush's bottom and top
layout(location = 5) in vec4 placing_x;  // the rows of the matrix that places this copy
layout(location = 6) in vec4 placing_y;
layout(location = 7) in vec4 placing_z;

uniform mat4 camera;
uniform mat4 sun_camera;
uniform vec3 to_sun;
uniform vec3 sunlight;
uniform float shadow_texel;  // in units
uniform float ceiling;       // brushes above this are left out
uniform float casts_shadows;  // 1 while the shadows are drawn, which leaves out what glows
uniform float haze;          // for each unit of distance

flat out vec3 in_shade;
flat out vec3 in_sun;
flat out vec4 style;  // the stagger, the contrast, and the width of a joint across and up a cell
out vec2 cell;
out vec2 from_edges;  // a wall's foot and its top
out vec3 in_shadow_map;
out float fog;

void main() {
    mat3x4 placing = mat3x4(placing_x, placing_y, placing_z);
    vec3 world = vec4(position, 1) * placing;
    vec3 facing = normalize(vec4(normal, 0) * placing);
    gl_Position = camera * vec4(world, 1);
    if (colour.a == 0.0 ? heights.x + placing[2].w > ceiling : casts_shadows > 0.0) {
        gl_Position = vec4(2, 2, 2, 1);
    }
    bool is_wall = abs(facing.z) < 0.7;
    vec2 along = is_wall ? normalize(vec2(-facing.y, facing.x)) : vec2(1, 0);
    cell = vec2(dot(world.xy, along), is_wall ? world.z : world.y) / pattern.xy;
    style = vec4(pattern.zw, 0.6 / pattern.xy);
    bool is_tall = is_wall && heights.y - heights.x > 48.0 && colour.a == 0.0;
    from_edges = is_tall ? vec2(position.z - heights.x, heights.y - position.z) : vec2(1000);

    // Each of the four ways that a wall can face gets another shade, so that corners show.
    float sky = 0.69 + 0.07 * facing.x + 0.035 * facing.y + 0.04 * facing.z;
    // A wall's top is lighter than a floor of the same material, so that a maze reads from above.
    sky += facing.z > 0.7 && heights.y - heights.x > 96.0 ? 0.18 : 0.0;
    vec3 shade = vec3(0.93, 0.96, 1.1) * sky;
    vec3 sun = sunlight * 0.42 * sqrt(max(dot(facing, to_sun), 0.0));
    in_shade = colour.rgb * mix(shade, vec3(1.12 + 0.1 * facing.x), colour.a);
    in_sun = colour.rgb * sun * (1.0 - colour.a);
    in_shadow_map = (sun_camera * vec4(world + (facing * 1.5 + to_sun) * shadow_texel, 1)).xyz * 0.5 + 0.5;
    fog = gl_Position.w * haze * (1.0 - 0.9 * colour.a);
}
