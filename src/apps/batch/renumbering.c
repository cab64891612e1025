// Detects and refuses corrections whose grid numbers have shifted since an earlier release.
#include "apps/batch/renumbering.h"

#include "apps/batch/output_directory.h"
#include "apps/batch/page_cache.h"
#include "apps/batch/plan_file.h"
#include "apps/batch/read_options.h"

#include <dirent.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static bool has_renumbering_file(const char *directory)
{
    path_buffer path;
    return access(join_path(&path, directory, RENUMBERING_FILE), F_OK) == 0;
}

// This also examines the pages of inputs that have changed since they were cached.
static bool has_page_with_skipped_grids(const char *directory)
{
    path_buffer path;
    bool has_skipped_grids = false;
    DIR *cache = opendir(join_path(&path, directory, PAGES_DIRECTORY));
    for (const struct dirent *file; cache && !has_skipped_grids && (file = readdir(cache));) {
        chunk_reader chunk;
        chunks_open(&chunk, join_path(&path, directory, PAGES_DIRECTORY "/%s", file->d_name));
        while (!has_skipped_grids && chunks_next(&chunk))
            has_skipped_grids = chunk_has_name(&chunk, CHUNK_SKIPPED_GRIDS);
        chunks_close(&chunk);
    }
    if (cache)
        closedir(cache);
    return has_skipped_grids;
}

// The plan decides, since the user may have deleted the cache. An interrupted run has no plan.
static bool was_filtered_by_size(const char *directory)
{
    batch_plan plan;
    const bool was_filtered =
        plan_load(&plan, directory)
            ? !plan.has_all_sizes && !read_options_have_any_size(plan.read_options)
            : has_page_with_skipped_grids(directory);
    plan_free(&plan);
    return was_filtered;
}

nine_error renumbering_detect(const char *output_directory, const char *source_directory,
                              const batch_corrections *corrections, error_info *error)
{
    if (corrections->list.count == 0 ||
        !(has_renumbering_file(source_directory) || was_filtered_by_size(source_directory)))
        return NINE_OK;
    path_buffer path;
    return output_write(join_path(&path, output_directory, RENUMBERING_FILE), "", 0, error);
}

renumbering_check renumbering_begin(const char *output_directory,
                                    const batch_corrections *corrections)
{
    return (renumbering_check){has_renumbering_file(output_directory), corrections->all_sizes_line,
                               corrections->list.count};
}

// Returns the current number of the grid that had `old_number`, or `old_number` if there is none.
// In a text, whose grids have no `appearance`, skipped puzzles were always counted.
static int64_t find_new_number(page_records grids, int64_t old_number)
{
    int64_t number = 0;
    for (const grid_record *record = grids.items; record < grids.items + grids.count; record++)
        if (record->appearance && record->state.constraints->size == classic_constraints.size &&
            ++number == old_number)
            return record->location.grid;
    return old_number;
}

nine_error renumbering_check_correction(renumbering_check *check, const grid_correction *correction,
                                        page_records grids, error_info *error)
{
    const bool is_confirmed = check->all_sizes_line && correction->line > check->all_sizes_line;
    check->unverified_count -= correction->page_range && !is_confirmed; // it names no grid
    if (!check->is_active || is_confirmed || grids.count == 0)
        return NINE_OK;
    const int64_t new_number = find_new_number(grids, correction->grid);
    if (new_number != correction->grid)
        return set_error(error, NINE_ERROR_USAGE,
                         "corrections, line %d: not applied, because grids of every size are now "
                         "numbered: grid %" PRId64 " on page %d has become grid %" PRId64
                         ". Update all such lines, then add '" ALL_SIZES_LINE "' as the first line",
                         correction->line, correction->grid, correction->page, new_number);
    check->unverified_count -= grids.items->role != ROLE_ERROR || grids.count > 1;
    return NINE_OK;
}

void renumbering_end(const char *output_directory, const renumbering_check *check)
{
    path_buffer path;
    if (check->is_active && check->unverified_count == 0)
        unlink(join_path(&path, output_directory, RENUMBERING_FILE));
}
