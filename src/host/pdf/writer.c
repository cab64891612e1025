// Writes the objects and cross-reference table of a new PDF.
#include "host/pdf/writer.h"

#include <stdlib.h>

int pdf_get_page_object_number(const pdf_writer *writer, int page_index)
{
    return PDF_FIRST_PAGE + page_index * writer->objects_per_page;
}

static int count_objects(const pdf_writer *writer)
{
    return pdf_get_page_object_number(writer, writer->page_count) + writer->shared_object_count;
}

void pdf_begin_object(const pdf_writer *writer, int object_number)
{
    fputs(object_number == PDF_CATALOG ? "%PDF-1.4\n%\xE2\xE3\xCF\xD3\n" : "\nendobj\n",
          writer->stream);
    writer->offsets[object_number] = ftell(writer->stream);
    fprintf(writer->stream, "%d 0 obj\n", object_number);
}

void pdf_write_stream(FILE *stream, const char *filter, const byte_buffer *data)
{
    fprintf(stream, "/Filter %s /Length %zu >>\nstream\n", data->size ? filter : "null",
            data->size);
    if (data->size)
        fwrite(data->bytes, 1, data->size, stream);
    fputs("\nendstream", stream);
}

nine_error pdf_begin(pdf_writer *writer, FILE *stream, int page_count, int objects_per_page,
                     int shared_object_count, error_info *error)
{
    *writer = (pdf_writer){stream, page_count, objects_per_page, shared_object_count, nullptr};
    if (!(writer->offsets = calloc((size_t)count_objects(writer), sizeof *writer->offsets)))
        return set_allocation_error(error, 0, "the object offsets of %d PDF pages", page_count);
    pdf_begin_object(writer, PDF_CATALOG);
    fprintf(stream, "<< /Type /Catalog /Pages %d 0 R >>", PDF_PAGE_TREE);
    pdf_begin_object(writer, PDF_PAGE_TREE);
    fprintf(stream, "<< /Type /Pages /Count %d /Kids [\n", page_count);
    for (int i = 0; i < page_count; i++)
        fprintf(stream, "%d 0 R\n", pdf_get_page_object_number(writer, i));
    fputs("] >>", stream);
    return NINE_OK;
}

void pdf_end(pdf_writer *writer)
{
    if (!writer->offsets)
        return;
    fputs("\nendobj\n", writer->stream);
    const long xref_offset = ftell(writer->stream);
    const int object_count = count_objects(writer);
    fprintf(writer->stream, "xref\n0 %d\n0000000000 65535 f \n", object_count);
    for (int object_number = 1; object_number < object_count; object_number++)
        fprintf(writer->stream, "%010ld 00000 n \n", writer->offsets[object_number]);
    fprintf(writer->stream, "trailer\n<< /Size %d /Root %d 0 R >>\nstartxref\n%ld\n%%%%EOF\n",
            object_count, PDF_CATALOG, xref_offset);
    free(writer->offsets);
    writer->offsets = nullptr;
}
