// Writes a TrueType font's dictionary, descriptor and program, with metrics from FreeType.
#include "host/pdf/font.h"

#include "host/os/lazy.h"

#include <freetype/freetype.h>
#include <freetype/ftadvanc.h>
#include <iconv.h>
#include <stdlib.h>

#define FREETYPE_FUNCTIONS(X) \
    X(FT_Init_FreeType)       \
    X(FT_Done_FreeType) X(FT_New_Memory_Face) X(FT_Get_Char_Index) X(FT_Get_Advance)

typedef struct {
    FREETYPE_FUNCTIONS(LAZY_POINTER)
} freetype_functions;

// src/build.mk supplies its directory.
static const unsigned char FONT_FILE[] = {
#embed "LiberationSans-Regular.ttf"
};

constexpr int FIRST_CODE = 32;
constexpr int LAST_CODE = 255;
constexpr int GLYPH_UNITS_PER_EM = 1000;

// The objects, as offsets from the first.
constexpr int DESCRIPTOR_OBJECT = 1;
constexpr int PROGRAM_OBJECT = 2;

static long to_glyph_units(FT_Face face, long length)
{
    return (length * GLYPH_UNITS_PER_EM + face->units_per_EM / 2) / face->units_per_EM;
}

// Returns 0 for a code that Windows-1252 does not assign.
static wchar_t decode_character(iconv_t converter, char code)
{
    wchar_t character = 0;
    char *input = &code, *output = (char *)&character;
    iconv(converter, &input, &(size_t){sizeof code}, &output, &(size_t){sizeof character});
    return character;
}

static void write_dictionaries(const pdf_writer *writer, int first_object,
                               const freetype_functions *freetype, FT_Face face, iconv_t converter)
{
    pdf_begin_object(writer, first_object);
    fprintf(
        writer->stream,
        "<< /Type /Font /Subtype /TrueType /BaseFont /LiberationSans /Encoding /WinAnsiEncoding "
        "/FontDescriptor %d 0 R /FirstChar %d /LastChar %d /Widths [\n",
        first_object + DESCRIPTOR_OBJECT, FIRST_CODE, LAST_CODE);
    for (int code = FIRST_CODE; code <= LAST_CODE; code++) {
        const FT_UInt glyph =
            freetype->FT_Get_Char_Index(face, (FT_ULong)decode_character(converter, (char)code));
        FT_Fixed advance = 0;
        freetype->FT_Get_Advance(face, glyph, FT_LOAD_NO_SCALE, &advance);
        fprintf(writer->stream, "%ld\n", to_glyph_units(face, advance));
    }
    fputs("] >>", writer->stream);
    pdf_begin_object(writer, first_object + DESCRIPTOR_OBJECT);
    // The flag 32 means a Latin font. The last two metrics are required, but only describe it.
    fprintf(writer->stream,
            "<< /Type /FontDescriptor /FontName /LiberationSans /FontFile2 %d 0 R /Flags 32 "
            "/FontBBox [%ld %ld %ld %ld] /ItalicAngle 0 /Ascent %ld /Descent %ld /CapHeight 688 "
            "/StemV 80 >>",
            first_object + PROGRAM_OBJECT, to_glyph_units(face, face->bbox.xMin),
            to_glyph_units(face, face->bbox.yMin), to_glyph_units(face, face->bbox.xMax),
            to_glyph_units(face, face->bbox.yMax), to_glyph_units(face, face->ascender),
            to_glyph_units(face, face->descender));
}

[[nodiscard]] static nine_error write_program(const pdf_writer *writer, int object,
                                              error_info *error)
{
    byte_buffer program;
    const nine_error error_code = encode_deflated(FONT_FILE, sizeof FONT_FILE, &program, error);
    if (error_code)
        return error_code;
    pdf_begin_object(writer, object);
    fprintf(writer->stream, "<< /Length1 %zu ", sizeof FONT_FILE);
    pdf_write_stream(writer->stream, "/FlateDecode", &program);
    free(program.bytes);
    return NINE_OK;
}

nine_error pdf_write_font(const pdf_writer *writer, int first_object, error_info *error)
{
    static const char *const names[] = {FREETYPE_FUNCTIONS(LAZY_NAME) nullptr};
    freetype_functions freetype;
    const nine_error error_code = lazy_load(SONAME_FREETYPE, names, &freetype, error);
    if (error_code)
        return error_code;
    FT_Library library = nullptr;
    FT_Face face;
    iconv_t converter = iconv_open("WCHAR_T", "CP1252");
    const bool has_converter = (intptr_t)converter != -1;
    const bool is_open =
        has_converter && !freetype.FT_Init_FreeType(&library) &&
        !freetype.FT_New_Memory_Face(library, FONT_FILE, sizeof FONT_FILE, 0, &face);
    if (is_open)
        write_dictionaries(writer, first_object, &freetype, face, converter);
    if (library)
        freetype.FT_Done_FreeType(library); // also frees `face`
    if (has_converter)
        iconv_close(converter);
    return is_open ? write_program(writer, first_object + PROGRAM_OBJECT, error)
                   : set_allocation_error(error, 0, "the metrics of a booklet's font");
}
