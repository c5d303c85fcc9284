#version 330 core
uniform mat4 camera;
uniform vec3 corner;  // the bottom left
uniform vec3 right;
uniform vec3 up;
out vec2 at;

void main() {
    vec2 share = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    at = vec2(share.x, 1.0 - share.y);
    gl_Position = camera * vec4(corner + right * share.x + up * share.y, 1);
}
