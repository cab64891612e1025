// Parses the first image file directory (IFD) of an EXIF block for the orientation tag.
#include "host/image/exif.h"

#include "host/image/format.h"

constexpr int PREFIX_SIZE = 6;
constexpr int HEADER_SIZE = 8;
constexpr int ENTRY_SIZE = 12; // tag (2 bytes), type (2), count (4) and value (4)
constexpr int TAG_ORIENTATION = 0x112;
constexpr int TYPE_LONG = 4;
constexpr int MAX_ORIENTATION = 8;

int exif_get_orientation(const uint8_t *block, size_t size)
{
    if (HAS_MAGIC(block, size, 0, "Exif\0\0")) {
        block += PREFIX_SIZE;
        size -= PREFIX_SIZE;
    }
    bool is_big_endian = HAS_MAGIC(block, size, 0, "MM\0*");
    if (size < HEADER_SIZE || !(is_big_endian || HAS_MAGIC(block, size, 0, "II*\0")))
        return 0;
    size_t offset = read_unsigned(block + 4, 4, is_big_endian);
    if (offset > size - 2)
        return 0;
    uint32_t entry_count = read_unsigned(block + offset, 2, is_big_endian);
    for (offset += 2; entry_count > 0 && size - offset >= ENTRY_SIZE;
         entry_count--, offset += ENTRY_SIZE) {
        if (read_unsigned(block + offset, 2, is_big_endian) != TAG_ORIENTATION)
            continue;
        int value_size = read_unsigned(block + offset + 2, 2, is_big_endian) == TYPE_LONG ? 4 : 2;
        uint32_t value = read_unsigned(block + offset + 8, value_size, is_big_endian);
        return value <= MAX_ORIENTATION ? (int)value : 0;
    }
    return 0;
}
