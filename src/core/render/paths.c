// The built-in signs, text and arrows, as paths.
#include "core/render/paths.h"

#include "core/geometry/point.h"

#include <stdlib.h>
#include <string.h>

constexpr int UNITS_PER_HEIGHT = 100;
constexpr int SEGMENTS_PER_CURVE = 10;

constexpr float CONDENSED_WIDTH = 0.8F; // the horizontal scale of a text of several characters

// SVG path data: M moves, L draws a line, and C a cubic Bezier curve.
static const char *const SIGN_OUTLINES[SIGN_COUNT] = {
    [SIGN_TICK] = "M-48 6 L-16 42 L50 -44",
    [SIGN_CROSS] = "M-42 -42 L42 42 M42 -42 L-42 42",
    [SIGN_RING] = "M0 -50 C28 -50 50 -28 50 0 C50 28 28 50 0 50 C-28 50 -50 28 -50 0"
                  "C-50 -28 -28 -50 0 -50",
    [SIGN_FRAME] = "M-40 -50 L40 -50 C46 -50 50 -46 50 -40 L50 40 C50 46 46 50 40 50 L-40 50"
                   "C-46 50 -50 46 -50 40 L-50 -40 C-50 -46 -46 -50 -40 -50",
    [SIGN_OPEN_FRAME] = "M50 6 L50 40 C50 46 46 50 40 50 L-40 50 C-46 50 -50 46 -50 40 L-50 -40"
                        "C-50 -46 -46 -50 -40 -50 L-20 -50",
    [SIGN_DASHED_FRAME] = "M-50 -28 L-50 -50 L-28 -50 M28 -50 L50 -50 L50 -28"
                          "M50 28 L50 50 L28 50 M-28 50 L-50 50 L-50 28",
    [SIGN_SLASH] = "M-42 42 L42 -42",
    [SIGN_FILLED_SQUARE] = "M-50 -50 L50 -50 L50 50 L-50 50 L-50 -50",
};

static nine_point parse_point(const char **text)
{
    char *end = nullptr;
    float x = (float)strtol(*text, &end, 10);
    float y = (float)strtol(end, &end, 10);
    *text = end;
    return (nine_point){x / UNITS_PER_HEIGHT, y / UNITS_PER_HEIGHT};
}

static void add_point(vector_path *path, nine_point point, bool is_subpath_start)
{
    path->points[path->count] = point;
    path->is_subpath_start[path->count++] = is_subpath_start;
}

static void add_curve(vector_path *path, const char **text)
{
    nine_point control[4] = {path->points[path->count - 1]};
    for (int i = 1; i < 4; i++)
        control[i] = parse_point(text);
    for (int segment = 1; segment <= SEGMENTS_PER_CURVE; segment++) {
        float t = (float)segment / SEGMENTS_PER_CURVE, one_minus_t = 1 - t;
        float weights[4] = {one_minus_t * one_minus_t * one_minus_t,
                            3 * one_minus_t * one_minus_t * t, 3 * one_minus_t * t * t, t * t * t};
        nine_point point = {0, 0};
        for (int i = 0; i < 4; i++) {
            point.x += weights[i] * control[i].x;
            point.y += weights[i] * control[i].y;
        }
        add_point(path, point, false);
    }
}

static void add_outline(vector_path *path, const char *text)
{
    while (text && *text) {
        char command = *text++;
        if (command == 'C' && path->count > 0)
            add_curve(path, &text);
        else if (command != ' ')
            add_point(path, parse_point(&text), command == 'M');
    }
}

void build_sign_path(sign_type sign, vector_path *path)
{
    path->count = 0;
    path->is_filled = is_sign_filled(sign);
    add_outline(path, sign == SIGN_QUESTION ? get_glyph_outline('?')
                                            : SIGN_OUTLINES[sign == SIGN_DISC ? SIGN_RING : sign]);
}

void build_text_path(const char *text, vector_path *path)
{
    const int length = (int)strlen(text);
    const float width = length > 1 ? CONDENSED_WIDTH : 1;
    path->count = 0;
    path->is_filled = false;
    for (int i = 0, point_index = 0; i < length; i++) {
        add_outline(path, get_glyph_outline(text[i]));
        const float shift = ((float)i - (float)(length - 1) / 2) * TEXT_ADVANCE;
        for (; point_index < path->count; point_index++)
            path->points[point_index].x = path->points[point_index].x * width + shift;
    }
}

// In cell units. ARROW_GAP is the distance that an arrow keeps from each of its two points.
constexpr float ARROW_GAP = 0.15F;
constexpr float ARROW_HEAD_LENGTH = 0.13F;
constexpr float ARROW_DASH_LENGTH = 0.09F;
constexpr float ARROW_BEND = 0.07F; // as a fraction of its length, up to ARROW_GAP

void build_arrow_path(nine_point start, nine_point end, bool is_dashed, vector_path *path)
{
    const nine_point span = point_sub(end, start);
    const float length = point_length(span), bend = fminf(ARROW_BEND * length, ARROW_GAP);
    const nine_point normal = {span.y / length, -span.x / length};
    const int max_dash_count = MAX_PATH_POINTS / 2 - 3;
    const int dash_count =
        (int)fminf((length - 2 * ARROW_GAP) / (2 * ARROW_DASH_LENGTH), (float)max_dash_count);
    const int segment_count = 2 * dash_count + 1;
    *path = (vector_path){};
    for (int i = 0; i <= segment_count; i++) {
        const float t =
            (ARROW_GAP + (length - 2 * ARROW_GAP) * (float)i / (float)segment_count) / length;
        add_point(path, point_add_scaled(point_lerp(start, end, t), normal, 4 * bend * t * (1 - t)),
                  i == 0 || (is_dashed && i % 2 == 0));
    }
    const nine_point tip = path->points[segment_count],
                     back = point_sub(path->points[segment_count - 1], tip);
    const nine_point barb = point_scale(back, ARROW_HEAD_LENGTH / point_length(back));
    const nine_point barb_normal = {barb.y, -barb.x};
    add_point(path, point_add_scaled(point_add_scaled(tip, barb, 1), barb_normal, 0.45F), true);
    add_point(path, tip, false);
    add_point(path, point_add_scaled(point_add_scaled(tip, barb, 1), barb_normal, -0.45F), false);
}
