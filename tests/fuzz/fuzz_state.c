// Fuzzes the stored state of batch: the plan, and a cached page through to every output. The input
// is used as a raw file, and again as lines "NAME BYTES" that are given valid checksums, which a
// fuzzer would not find.
#include "apps/batch/cached_outputs.h"
#include "apps/batch/collection_loader.h"
#include "apps/batch/output_directory.h"
#include "apps/batch/page_cache.h"
#include "apps/batch/plan_file.h"
#include "core/report/line_outputs.h"
#include "host/pdf/book.h"

#include <ftw.h>
#include <stdlib.h>
#include <string.h>

static char output_directory[] = "/tmp/ninesight-fuzz-XXXXXX";
static FILE *null_stream;

static int remove_entry(const char *path, const struct stat *, int, struct FTW *)
{
    return remove(path);
}

static void remove_output_directory(void)
{
    nftw(output_directory, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

static void create_output_directory(void)
{
    int lock_fd;
    error_info error;
    null_stream = fopen("/dev/null", "w");
    if (!null_stream || !mkdtemp(output_directory) ||
        lock_output_directory(output_directory, &lock_fd, &error))
        abort();
    atexit(remove_output_directory);
}

static void write_lines_as_chunks(output_file *file, const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size), *save_pointer;
    for (char *line = strtok_r(text, "\n", &save_pointer); line;
         line = strtok_r(nullptr, "\n", &save_pointer)) {
        const char *name = strsep(&line, " ");
        chunks_add(file, name, line, line ? strlen(line) : 0);
    }
    free(text);
    error_info error;
    if (chunks_finish(file, NINE_OK, &error))
        abort();
}

static void check_plan(void)
{
    batch_plan plan;
    bool is_loaded = plan_load(&plan, output_directory);
    for (size_t i = 0; is_loaded && i < plan.count; i++) {
        plan_includes(&plan, (page_id){&plan.items[i], plan.items[i].page_count});
        if (strncmp(plan.items[i].copy_name, "../", 3) == 0 ||
            strstr(plan.items[i].copy_name, "/../"))
            abort();
    }
    plan_free(&plan);
}

static void write_outputs_from_page(const batch_plan *plan, page_id page)
{
    error_info error;
    run_result run = {
        .output_directory = output_directory, .plan = plan, .pages = &(page_list){&page, 1, 1}};
    if (!load_collection(&run, &error) && !collection_proofread(&run.collection, &error)) {
        const char *const names[] = {FINDINGS_FILE, TABLE_FILE, MARKS_FILE, PUZZLES_FILE};
        for (size_t i = 0; i < sizeof names / sizeof *names; i++)
            if (!find_table_writer(names[i])(&run.collection, null_stream))
                abort();
        if (write_report_with_crops(&run, null_stream, &error) ||
            write_results(&run, null_stream, &error))
            abort();
    }
    collection_free(&run.collection);
}

[[nodiscard]] static nine_error supply_scan(void *text, int, book_page *page, error_info *)
{
    page->scan = (byte_buffer){strdup(text), strlen(text)};
    return NINE_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!null_stream)
        create_output_directory();
    error_info error;
    output_file file;
    path_buffer path;
    if (output_write(join_path(&path, output_directory, PLAN_FILE), data, size, &error))
        abort();
    check_plan();
    if (chunks_create(&file, path.text, &error))
        abort();
    write_lines_as_chunks(&file, data, size);
    check_plan();

    batch_input input = {"book", "", "book.pdf", "", "", NINE_INPUT_PDF, .page_count = 1};
    page_id page = {&input, 1};
    if (page_cache_create(&file, output_directory, page, &error))
        abort();
    write_lines_as_chunks(&file, data, size);
    write_outputs_from_page(&(batch_plan){&input, 1, 1, .pages = "", .shard = 1, .shard_count = 1},
                            page);

    char *scan = strndup((const char *)data, size);
    // A malformed scan may fail; only a crash is a finding.
    [[maybe_unused]] const nine_error error_code =
        pdf_write_scans(1, &(page_supplier){supply_scan, scan}, null_stream, &error);
    free(scan);
    return 0;
}
