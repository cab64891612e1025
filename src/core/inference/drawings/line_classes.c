// Leader clustering of the mean style of each connected line.
#include "core/inference/drawings/line_classes.h"

#include <math.h>
#include <string.h>

// Styles that are further apart belong to different classes. That is about a change of hue by 30
// degrees, or of contrast or width by a factor of 3. A line of lower chroma is gray.
constexpr float MAX_STYLE_DISTANCE = 0.55F;

// The chroma is relative to the contrast, so that a pale line has that of a saturated one. The
// other two features are half the logarithms of the contrast and the width.
typedef enum : uint8_t { RED_GREEN, YELLOW_BLUE, CONTRAST, WIDTH, FEATURE_COUNT } style_feature;

typedef struct {
    float sums[FEATURE_COUNT];
    int count;
} line_style;

typedef struct {
    const structure_sites *sites;
    const drawing_labeling *labeling;
    line_classes *classes;
    line_style styles[MAX_LINE_CLASSES];
    bool is_visited[LAYER_LINK_COUNT];
} line_clustering;

// `link` is the offset of a link's variable in its layer.
static line_style measure_style(const structure_sites *sites, int link)
{
    constexpr int MIN_CONTRAST = 24; // gray levels; the chroma of a fainter line is noise
    const link_site *site = &sites->links[link / MAX_DRAWN_CELLS][link % MAX_DRAWN_CELLS];
    const int background_sum = site->background[0] + site->background[1] + site->background[2];
    float differences[3], contrast = MIN_CONTRAST;
    for (int i = 0; i < 3; i++) {
        // On paper, dividing by the background cancels the color of the light.
        differences[i] =
            (float)(site->color[i] - site->background[i]) *
            (background_sum > UINT8_MAX ? UINT8_MAX / (site->background[i] + 1.0F) : 1);
        contrast = fmaxf(contrast, fabsf(differences[i]));
    }
    return (line_style){{(differences[0] - differences[1]) / contrast,
                         ((differences[0] + differences[1]) / 2 - differences[2]) / contrast,
                         logf(contrast) / 2, logf(fmaxf(site->width, 0.05F)) / 2},
                        1};
}

static void add_style(line_style *total, const line_style *style)
{
    for (int i = 0; i < FEATURE_COUNT; i++)
        total->sums[i] += style->sums[i];
    total->count += style->count;
}

static float compute_style_distance(const line_style *first, const line_style *second)
{
    float distance = 0;
    for (int i = 0; i < FEATURE_COUNT; i++)
        distance = hypotf(distance, first->sums[i] / (float)first->count -
                                        second->sums[i] / (float)second->count);
    return distance;
}

static line_hue classify_hue(const line_style *style)
{
    const float red_green = style->sums[RED_GREEN] / (float)style->count;
    const float yellow_blue = style->sums[YELLOW_BLUE] / (float)style->count;
    if (hypotf(red_green, yellow_blue) < MAX_STYLE_DISTANCE / 2)
        return HUE_GRAY;
    const float green_blue = yellow_blue - red_green / 2;
    if (red_green < 0 && green_blue > 0)
        return HUE_GREEN;
    return red_green > 0 && 3 * green_blue < -red_green ? HUE_PURPLE : HUE_OTHER;
}

static int find_nearest_class(const line_clustering *clustering, const line_style *style)
{
    int nearest = 0;
    for (int i = 1; i < clustering->classes->count; i++)
        if (compute_style_distance(style, &clustering->styles[i]) <
            compute_style_distance(style, &clustering->styles[nearest]))
            nearest = i;
    return nearest;
}

// Stores the links of LAYER_LINE that continue `link` at either end, and returns their number.
static int list_joined_links(const line_clustering *clustering, int link,
                             int links[2 * DIRECTION_COUNT])
{
    const int size = clustering->sites->size;
    int count = 0;
    int cell = link % MAX_DRAWN_CELLS, link_direction = link / MAX_DRAWN_CELLS;
    for (int end = 0; end < 2; end++) {
        FOR_DIRECTIONS (direction,
                        get_link_directions(clustering->labeling, size, LAYER_LINE, cell))
            if (direction != link_direction &&
                clustering->labeling->values[get_joint_variable(cell, direction, link_direction)])
                links[count++] =
                    get_link_variable(size, LAYER_LINE, cell, direction) % LAYER_LINK_COUNT;
        cell = get_cell_in_direction(size, cell, link_direction);
        link_direction = get_opposite_direction(link_direction);
    }
    return count;
}

static bool has_link(const line_clustering *clustering, link_layer layer, int link)
{
    return clustering->labeling->values[VARIABLE_LINK + layer * LAYER_LINK_COUNT + link];
}

// Gives one class to all the links that are joined to `first_link`. A link of two lines has the
// color of the upper one, so it joins none. Neither do links of clearly different colors.
static void classify_connected_line(line_clustering *clustering, int first_link)
{
    int links[LAYER_LINK_COUNT] = {first_link}, count = 1;
    clustering->is_visited[first_link] = true;
    line_style style = {};
    for (int i = 0; i < count; i++) {
        const line_style link_style = measure_style(clustering->sites, links[i]);
        add_style(&style, &link_style);
        int joined[2 * DIRECTION_COUNT];
        for (int j = list_joined_links(clustering, links[i], joined) - 1; j >= 0; j--) {
            const line_style other = measure_style(clustering->sites, joined[j]);
            if (clustering->is_visited[joined[j]] ||
                has_link(clustering, LAYER_SECOND_LINE, joined[j]) ||
                compute_style_distance(&link_style, &other) > 2 * MAX_STYLE_DISTANCE)
                continue;
            clustering->is_visited[joined[j]] = true;
            links[count++] = joined[j];
        }
    }
    line_classes *classes = clustering->classes;
    int nearest = find_nearest_class(clustering, &style);
    if (!classes->count ||
        (classes->count < MAX_LINE_CLASSES &&
         compute_style_distance(&style, &clustering->styles[nearest]) > MAX_STYLE_DISTANCE))
        nearest = classes->count++;
    add_style(&clustering->styles[nearest], &style);
    for (int i = 0; i < count; i++)
        classes->link_classes[links[i]] = (uint8_t)nearest;
}

// A link that is not drawn, or has two lines, gets its classes from the lines that it continues.
static void classify_remaining_link(const line_clustering *clustering, int link)
{
    uint8_t *link_classes = clustering->classes->link_classes;
    const line_style style = measure_style(clustering->sites, link);
    int joined[2 * DIRECTION_COUNT];
    const int joined_count = list_joined_links(clustering, link, joined);
    if (!clustering->is_visited[link]) {
        link_classes[link] = (uint8_t)find_nearest_class(clustering, &style);
        if (joined_count && !has_link(clustering, LAYER_LINE, link))
            link_classes[link] = link_classes[joined[0]];
    }
    link_classes[LAYER_LINK_COUNT + link] = link_classes[link];
    for (int i = 0; i < joined_count; i++)
        if (clustering->is_visited[joined[i]] && link_classes[joined[i]] != link_classes[link])
            link_classes[LAYER_LINK_COUNT + link] = link_classes[joined[i]];
}

void find_line_classes(const structure_sites *sites, const drawing_labeling *labeling,
                       line_classes *classes)
{
    memset(classes, 0, sizeof *classes);
    line_clustering clustering = {.sites = sites, .labeling = labeling, .classes = classes};
    for (int link = 0; link < LAYER_LINK_COUNT; link++)
        if (has_link(&clustering, LAYER_LINE, link) &&
            !has_link(&clustering, LAYER_SECOND_LINE, link) && !clustering.is_visited[link])
            classify_connected_line(&clustering, link);
    if (!classes->count) {
        classes->hues[classes->count++] = HUE_GRAY;
        return;
    }
    for (int i = 0; i < classes->count; i++)
        classes->hues[i] = classify_hue(&clustering.styles[i]);
    for (int direction = 0; direction < LINK_DIRECTION_COUNT; direction++)
        for (int cell = 0; cell < sites->size * sites->size; cell++)
            if (get_cell_in_direction(sites->size, cell, direction) >= 0)
                classify_remaining_link(&clustering, direction * MAX_DRAWN_CELLS + cell);
}
