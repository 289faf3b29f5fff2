#pragma once

// GLSL 3.30, in pieces that gl::Program joins.

namespace creator::player::shaders {

inline constexpr const char* mesh_vertex = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 weights;
layout(location = 4) in ivec4 bindings;
layout(location = 5) in mat4 matrix;
layout(location = 9) in vec4 color;
// Glow, tile size, selection, and the first matrix of the palette or -1.
layout(location = 10) in vec4 extras;
layout(location = 11) in vec4 tiling;

uniform mat4 to_clip;
uniform samplerBuffer palettes;
uniform bool has_texture;

out vec3 world_position;
out vec3 world_normal;
out vec2 surface_uv;
flat out vec4 surface_color;
flat out vec3 surface_extras;

mat4 palette(int binding)
{
    int at = (int(extras.w) + binding) * 4;
    return mat4(texelFetch(palettes, at), texelFetch(palettes, at + 1), texelFetch(palettes, at + 2),
                texelFetch(palettes, at + 3));
}

// Slabs on level faces, and lower courses of bricks on the others.
vec2 tile_coordinates()
{
    vec3 tiles = position * vec3(length(matrix[0].xyz), length(matrix[1].xyz), length(matrix[2].xyz)) / extras.y;
    return abs(normal.y) > 0.7 ? tiles.xz : vec2(tiles.x + tiles.z, tiles.y * 1.6);
}

// In place of weights, a shape has the length of its texture's sides: see make_shapes.
vec2 texture_coordinates()
{
    vec2 copies = tiling.xy;
    if (extras.y > 0.0) {
        vec3 size = vec3(length(matrix[0].xyz), length(matrix[1].xyz), length(matrix[2].xyz));
        copies *= vec2(dot(size.xz, weights.xy), dot(size.yz, weights.zw)) / extras.y;
        // A whole number of copies leaves no seam around a round side.
        if (weights.x * weights.y > 0.0) {
            copies.x = sign(copies.x) * max(floor(abs(copies.x) + 0.5), 1.0);
        }
    }
    return uv * copies + tiling.zw;
}

void main()
{
    mat4 to_world = matrix;
    if (extras.w >= 0.0) {
        to_world *= weights.x * palette(bindings.x) + weights.y * palette(bindings.y) +
                    weights.z * palette(bindings.z) + weights.w * palette(bindings.w);
    }
    // Normals turn by the cofactors, which stay right under uneven scale.
    vec3 x = to_world[0].xyz, y = to_world[1].xyz, z = to_world[2].xyz;
    world_normal = normalize(mat3(cross(y, z), cross(z, x), cross(x, y)) * normal) * sign(dot(cross(x, y), z));
    world_position = (to_world * vec4(position, 1.0)).xyz;
    surface_uv = extras.y > 0.0 && !has_texture ? tile_coordinates() : texture_coordinates();
    surface_color = color;
    surface_extras = extras.xyz;
    gl_Position = to_clip * vec4(world_position, 1.0);
}
)";

inline constexpr const char* depth_fragment = R"(
in vec2 surface_uv;
uniform bool has_texture;
uniform sampler2D color_map;

void main()
{
    if (has_texture && texture(color_map, surface_uv).a < 0.1) {
        discard;
    }
}
)";

inline constexpr const char* lighting = R"(
uniform vec3 eye;
uniform vec3 sun_direction;
uniform vec3 sun_color;
uniform vec3 ambient;
uniform mat4 shadow_matrix;
uniform float shadow_texel;
uniform sampler2DShadow shadow_map;
uniform mat4 to_clip;
uniform bool has_lamps;
// For each lamp: position and range, colour, direction and the cone's cosine.
uniform samplerBuffer lamps;
// These three are a LightGrid's.
uniform usamplerBuffer cell_table;
uniform vec3 cells;
uniform vec2 slicing;

float sunlit(vec3 position, vec3 normal)
{
    vec3 at = (shadow_matrix * vec4(position + normal * shadow_texel * 2.0, 1.0)).xyz * 0.5 + 0.5;
    at.z = min(at.z - 0.0005, 1.0);
    float spread = 0.7 / float(textureSize(shadow_map, 0).x);
    return (texture(shadow_map, at + vec3(spread, spread, 0.0)) + texture(shadow_map, at + vec3(-spread, spread, 0.0)) +
            texture(shadow_map, at + vec3(spread, -spread, 0.0)) + texture(shadow_map, at - vec3(spread, spread, 0.0))) / 4.0;
}

vec3 lamp_light(int lamp, vec3 position, vec3 normal)
{
    vec4 place = texelFetch(lamps, lamp * 3);
    vec4 aim = texelFetch(lamps, lamp * 3 + 2);
    vec3 towards = place.xyz - position;
    float away = length(towards);
    towards /= max(away, 0.0001);
    float falloff = max(1.0 - away / place.w, 0.0);
    float cone = smoothstep(aim.w, mix(aim.w, 1.0, 0.25), dot(-towards, aim.xyz));
    return texelFetch(lamps, lamp * 3 + 1).rgb * falloff * falloff * cone * max(dot(normal, towards) * 0.8 + 0.2, 0.0);
}

int cell_at(vec3 position)
{
    vec4 clip = to_clip * vec4(position, 1.0);
    vec3 at = vec3((clip.xy / clip.w * 0.5 + 0.5) * cells.xy, log(max(clip.w, 0.0001)) * slicing.x + slicing.y);
    at = floor(clamp(at, vec3(0.0), cells - 1.0));
    return int((at.z * cells.y + at.y) * cells.x + at.x);
}

vec3 light_at(vec3 position, vec3 normal)
{
    vec3 light = ambient * (0.8 + 0.2 * normal.y);
    light += sun_color * 0.85 * max(dot(normal, -sun_direction), 0.0) * sunlit(position, normal);
    if (has_lamps) {
        int cell = cell_at(position);
        int end = int(texelFetch(cell_table, cell + 1).r);
        for (int entry = int(texelFetch(cell_table, cell).r); entry < end; ++entry) {
            light += lamp_light(int(texelFetch(cell_table, entry).r), position, normal);
        }
    }
    return light;
}
)";

inline constexpr const char* mesh_fragment = R"(
in vec3 world_position;
in vec3 world_normal;
in vec2 surface_uv;
flat in vec4 surface_color;
flat in vec3 surface_extras;

uniform bool has_texture;
uniform sampler2D color_map;
uniform vec3 background;
uniform float fog_density;

out vec4 pixel;

// Staggered slabs of different shades, with joints that fade out before they would flicker.
float tile_shade(vec2 at)
{
    vec2 blur = fwidth(at);
    at.x += 0.5 * floor(at.y);
    uvec2 tile = uvec2(ivec2(floor(at)));
    uint mixed = tile.x * 0x9E3779B1u ^ tile.y * 0x85EBCA6Bu;
    float shade = float((mixed ^ mixed >> 15) * 0x2C1B3C6Du >> 24) / 255.0;
    vec2 inside = smoothstep(vec2(0.0), 0.02 + blur, 0.5 - abs(fract(at) - 0.5));
    float pattern = (0.82 + 0.24 * shade) * mix(0.62, 1.0, min(inside.x, inside.y));
    return mix(pattern, 0.93, smoothstep(0.1, 0.5, max(blur.x, blur.y)));
}

// Leaves ordinary values alone, and eases bright ones towards white.
vec3 to_display(vec3 light)
{
    vec3 over = max(light - 0.75, 0.0);
    return pow(min(light, 0.75) + 0.25 * over / (over + 0.25), vec3(1.0 / 2.2));
}

void main()
{
    vec4 albedo = surface_color;
    if (has_texture) {
        vec4 texel = texture(color_map, surface_uv);
        // What is see-through fades by its texture's alpha. What is solid has holes.
        if (albedo.a < 1.0) {
            albedo.a *= texel.a;
        } else if (texel.a < 0.1) {
            discard;
        }
        albedo.rgb *= texel.rgb;
    } else if (surface_extras.y > 0.0) {
        albedo.rgb *= tile_shade(surface_uv);
    }
    vec3 to_eye = eye - world_position;
    vec3 normal = normalize(world_normal);
    if (!gl_FrontFacing && dot(normal, to_eye) < 0.0) {
        normal = -normal;
    }
    vec3 color = to_display(albedo.rgb * mix(light_at(world_position, normal), vec3(1.2), clamp(surface_extras.x, 0.0, 1.0)));
    float rim = 1.0 - max(dot(normal, normalize(to_eye)), 0.0);
    color = mix(color, vec3(1.0, 0.62, 0.15), surface_extras.z * (0.06 + 0.75 * pow(rim, 4.0)));
    float depth = length(to_eye) * fog_density;
    pixel = vec4(mix(background, color, exp(-3.0 * depth * depth * depth)), albedo.a);
}
)";

inline constexpr const char* line_vertex = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color;
uniform mat4 to_clip;
out vec4 line_color;

void main()
{
    line_color = color;
    gl_Position = to_clip * vec4(position, 1.0);
}
)";

inline constexpr const char* line_fragment = R"(
in vec4 line_color;
uniform float opacity;
out vec4 pixel;

void main()
{
    pixel = vec4(line_color.rgb, line_color.a * opacity);
}
)";

} // namespace creator::player::shaders
