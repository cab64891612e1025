// Runs the structure network, and then reads sums and clues where it has found them.
#include "core/pipeline/structure_evidence.h"

#include "core/geometry/straighten_mesh.h"
#include "core/recognition/cage_removal.h"
#include "core/recognition/rotation.h"
#include "core/recognition/small_digits.h"
#include "core/recognition/structure.h"

// So many legible sums show cages even if only colors mark them.
constexpr int MIN_COLORED_CAGE_SUMS = 4;
// The fewest inner edges around a cage of two cells.
constexpr int MIN_CAGE_EDGES = 3;

typedef struct {
    int outline_count, caged_count;
    int sum_counts[DIAGONAL_DIRECTION_COUNT]; // by the corner that they are in
    int sum_corner;                           // the most frequent
} cage_site_counts;

static cage_site_counts count_cage_sites(const structure_sites *sites)
{
    const edge_log_odds outlines = get_edge_log_odds(sites, EDGE_LABEL_CAGE);
    cage_site_counts counts = {.outline_count =
                                   count_edges(get_probable_edges(sites->size, &outlines)),
                               .sum_corner = DIRECTION_UP_LEFT / 2};
    for (int cell = 0; cell < sites->size * sites->size; cell++) {
        counts.caged_count += sites->cells[cell].log_odds[CELL_LABEL_CAGED] > 0;
        for (int corner = 0; corner < DIAGONAL_DIRECTION_COUNT; corner++)
            counts.sum_counts[corner] += sites->cells[cell].sum_log_odds[corner] > 0;
    }
    for (int corner = 0; corner < DIAGONAL_DIRECTION_COUNT; corner++)
        if (counts.sum_counts[corner] > counts.sum_counts[counts.sum_corner])
            counts.sum_corner = corner;
    return counts;
}

static bool has_outlines(const cage_site_counts *counts)
{
    return counts->outline_count >= MIN_CAGE_EDGES && counts->caged_count > 1;
}

[[nodiscard]] static nine_error observe_sites(cell_images *images, const grid_mesh *mesh,
                                              structure_observation *structure, error_info *error)
{
    extract_cell_images(images, images->pyramid, mesh);
    return recognize_structure_sites(images->pyramid, mesh, &structure->sites, error);
}

// A killer may have no digits, so the corner of its sums gives its orientation. Outlines displace
// the intersections, so the mesh is straightened. Without cages, it is restored.
[[nodiscard]] static nine_error observe_cages(const cell_classifier *classifier,
                                              cell_images *images, cage_site_counts counts,
                                              structure_observation *structure, error_info *error)
{
    const grid_mesh original_mesh = images->mesh;
    grid_mesh mesh = original_mesh;
    if (has_outlines(&counts))
        mesh_straighten(&mesh);
    rotate_mesh(&mesh, (counts.sum_corner + DIRECTION_UP_LEFT / 2) % DIAGONAL_DIRECTION_COUNT);
    nine_error error_code = observe_sites(images, &mesh, structure, error);
    if (error_code)
        return error_code;
    counts = count_cage_sites(&structure->sites);
    const int site_count = counts.sum_counts[DIRECTION_UP_LEFT / 2];
    structure->cage_label = counts.outline_count >= site_count ? EDGE_LABEL_CAGE : EDGE_LABEL_COLOR;
    int sum_count;
    error_code = recognize_sums(classifier, images, &structure->sites, structure->cage_label,
                                structure->sums, &sum_count, error);
    structure->has_cages = sum_count >= MIN_COLORED_CAGE_SUMS ||
                           (has_outlines(&counts) && !are_all_cells_caged(&structure->sites));
    if (error_code)
        return error_code;
    if (!structure->has_cages) {
        error_code = observe_sites(images, &original_mesh, structure, error);
        magnify_small_digits(images);
        return error_code;
    }
    uint8_t sums[MAX_CELLS] = {};
    for (int cell = 0; cell < mesh_get_cell_count(&mesh); cell++)
        sums[cell] = structure->sums[cell].sums[0];
    erase_cage_marks(images, sums);
    return NINE_OK;
}

nine_error observe_structure(const cell_classifier *classifier, cell_images *images,
                             structure_observation *structure, error_info *error)
{
    structure->has_cages = false;
    nine_error error_code =
        recognize_structure_sites(images->pyramid, &images->mesh, &structure->sites, error);
    if (error_code)
        return error_code;
    structure->has_sites = true;
    const cage_site_counts counts = count_cage_sites(&structure->sites);
    if (images->mesh.size <= MAX_DRAWN_CONSTRAINT_SIZE &&
        (has_outlines(&counts) || counts.sum_counts[counts.sum_corner] >= MIN_COLORED_CAGE_SUMS))
        error_code = observe_cages(classifier, images, counts, structure, error);
    return error_code ? error_code
                      : recognize_clue_texts(classifier, images, &structure->sites,
                                             &structure->texts, error);
}
