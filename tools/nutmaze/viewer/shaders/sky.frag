#version 330 core
in vec3 ray;
uniform vec3 horizon;
out vec4 pixel;

void main() {
    float height = normalize(ray).z;
    vec3 far_end = height > 0.0 ? vec3(0.24, 0.49, 0.86) : vec3(0.13, 0.17, 0.24);
    pixel = vec4(mix(horizon, far_end, sqrt(abs(height))), 1);
}
