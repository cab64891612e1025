// Matches the meshes of a page with the geometry of a samurai.
#include "core/pipeline/samurai_assembly.h"

#include "core/geometry/point.h"
#include "core/inference/infer_grid.h"

// Returns the center of the box that the corner `part` shares with the central grid. `mesh` is the
// central grid's if `is_central`, and otherwise the part's.
static nine_point get_shared_box_center(const grid_mesh *mesh, int part, bool is_central)
{
    const bool is_right = part == SAMURAI_TOP_RIGHT || part == SAMURAI_BOTTOM_RIGHT;
    const bool is_bottom = part > SAMURAI_CENTER;
    return mesh_get_point(mesh, is_right == is_central ? 7.5F : 1.5F,
                          is_bottom == is_central ? 7.5F : 1.5F);
}

static page_grid *find_corner_part(const page_result *page, const grid_mesh *central_mesh, int part)
{
    const nine_point expected_center = get_shared_box_center(central_mesh, part, true);
    for (int i = 0; i < page->count; i++) {
        const grid_mesh *mesh = &page->grids[i]->result.mesh;
        if (mesh->size == CLASSIC_SIZE &&
            point_distance(get_shared_box_center(mesh, part, false), expected_center) <
                mesh_get_cell_size(central_mesh) / 2)
            return page->grids[i];
    }
    return nullptr;
}

// Finds the samurai around `central_grid`. Either none of its grids is joined, or all are, as these
// same parts.
static bool find_parts(const page_result *page, page_grid *central_grid,
                       page_grid *parts[SAMURAI_PART_COUNT])
{
    const grid_mesh *central_mesh = &central_grid->result.mesh;
    const bool is_joined = result_is_samurai_part(&central_grid->result);
    if (central_mesh->size != CLASSIC_SIZE)
        return false;
    for (int part = 0; part < SAMURAI_PART_COUNT; part++) {
        parts[part] =
            part == SAMURAI_CENTER ? central_grid : find_corner_part(page, central_mesh, part);
        if (!parts[part] || result_is_samurai_part(&parts[part]->result) != is_joined ||
            (is_joined && parts[part]->result.rules.spec.part != part))
            return false;
    }
    return true;
}

static bool is_among_parts(page_grid *const parts[SAMURAI_PART_COUNT], const page_grid *grid)
{
    for (int part = 0; part < SAMURAI_PART_COUNT; part++)
        if (parts[part] == grid)
            return true;
    return false;
}

// Returns whether the joint results were stored.
static bool join_parts(page_grid *const parts[SAMURAI_PART_COUNT], bool must_be_confident)
{
    const grid_observation *observations[SAMURAI_PART_COUNT];
    grid_result results[SAMURAI_PART_COUNT];
    grid_result *result_pointers[SAMURAI_PART_COUNT];
    for (int part = 0; part < SAMURAI_PART_COUNT; part++) {
        observations[part] = &parts[part]->observation;
        result_pointers[part] = &results[part];
    }
    infer_samurai(observations, &parts[0]->overrides, result_pointers);
    for (int part = 0; must_be_confident && part < SAMURAI_PART_COUNT; part++)
        if (!results[part].is_confident || results[part].status != NINE_SOLVED)
            return false;
    for (int part = 0; part < SAMURAI_PART_COUNT; part++)
        parts[part]->result = results[part];
    return true;
}

bool join_confident_samurai(page_result *page, page_grid *parts[SAMURAI_PART_COUNT])
{
    const page_grid *last_grid = page->grids[page->count - 1];
    for (int i = 0; last_grid->result.status != NINE_SOLVED && i < page->count; i++)
        if (find_parts(page, page->grids[i], parts) && is_among_parts(parts, last_grid))
            return join_parts(parts, true);
    return false;
}

static void make_parts_adjacent(page_result *page, page_grid *const parts[SAMURAI_PART_COUNT])
{
    const page_result original = *page;
    page->count = 0;
    for (int i = 0; i < original.count; i++) {
        for (int part = 0; original.grids[i] == parts[0] && part < SAMURAI_PART_COUNT; part++)
            page->grids[page->count++] = parts[part];
        if (!is_among_parts(parts, original.grids[i]))
            page->grids[page->count++] = original.grids[i];
    }
}

void join_samurais(page_result *page)
{
    const page_result original = *page;
    for (int i = 0; original.count >= SAMURAI_PART_COUNT && i < original.count; i++) {
        page_grid *parts[SAMURAI_PART_COUNT];
        if (!find_parts(page, original.grids[i], parts))
            continue;
        make_parts_adjacent(page, parts);
        if (!result_is_samurai_part(&parts[SAMURAI_CENTER]->result))
            join_parts(parts, false);
    }
}

// `half_offset` leads from the center of `mesh` to the midpoint between the two centers, in cells.
static bool has_offset(const grid_mesh *mesh, const grid_mesh *other, nine_point half_offset)
{
    return point_distance(mesh_get_point(mesh, 4.5F + half_offset.x, 4.5F + half_offset.y),
                          mesh_get_point(other, 4.5F - half_offset.x, 4.5F - half_offset.y)) <
           mesh_get_cell_size(mesh) / 3;
}

// Whether `other` is offset from `mesh` as a later part of a samurai is from an earlier one.
static bool has_samurai_offset(const grid_mesh *mesh, const grid_mesh *other)
{
    static const nine_point HALF_OFFSETS[] = {{3, 3}, {-3, 3}, {6, 0}, {0, 6}, {6, 6}, {-6, 6}};
    for (size_t i = 0; i < sizeof HALF_OFFSETS / sizeof *HALF_OFFSETS; i++)
        if (has_offset(mesh, other, HALF_OFFSETS[i]))
            return true;
    return false;
}

static bool has_grid_at(const page_result *page, const grid_mesh *mesh, nine_point half_offset)
{
    for (int i = 0; i < page->count; i++)
        if (has_offset(mesh, &page->grids[i]->result.mesh, half_offset))
            return true;
    return false;
}

// Whether three grids lie in a row or column, one box apart. A samurai has only two, so these are
// separate puzzles in a layout with that spacing.
static bool has_three_aligned_grids(const page_result *page)
{
    static const nine_point HALF_OFFSETS[] = {{6, 0}, {0, 6}};
    for (int i = 0; i < page->count; i++)
        for (int axis = 0; axis < 2; axis++) {
            const grid_mesh *mesh = &page->grids[i]->result.mesh;
            if (has_grid_at(page, mesh, HALF_OFFSETS[axis]) &&
                has_grid_at(page, mesh, point_scale(HALF_OFFSETS[axis], -1)))
                return true;
        }
    return false;
}

static bool is_ambiguous_classic(const grid_result *result)
{
    return result->mesh.size == CLASSIC_SIZE && !result->rules.spec.rule_flags &&
           result->status == NINE_MANY_SOLUTIONS;
}

void observe_samurai_neighbors(page_result *page)
{
    if (has_three_aligned_grids(page))
        return;
    for (int i = 0; i < page->count; i++) {
        const grid_result *result = &page->grids[i]->result;
        if (!is_ambiguous_classic(result))
            continue;
        samurai_neighbor *neighbor = &page->grids[i]->observation.context.neighbor;
        for (int j = 0; j < page->count && *neighbor != NEIGHBOR_AMBIGUOUS; j++) {
            const grid_result *other = &page->grids[j]->result;
            if (has_samurai_offset(&result->mesh, &other->mesh) ||
                has_samurai_offset(&other->mesh, &result->mesh))
                *neighbor = is_ambiguous_classic(other) ? NEIGHBOR_AMBIGUOUS : NEIGHBOR_ALIGNED;
        }
        if (*neighbor != NEIGHBOR_NONE)
            page_infer_puzzle(page, i);
    }
}
