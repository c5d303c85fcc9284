#version 330 core
uniform vec3 forward;
uniform vec3 right;  // to the edge of the view
uniform vec3 up;
out vec3 ray;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    ray = forward + right * corner.x + up * corner.y;
    gl_Position = vec4(corner, 1, 1);
}
