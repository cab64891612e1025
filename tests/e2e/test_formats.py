"""Decoding of every image and document format, including truncated and oversized files."""

import os
import resource
import struct
import subprocess
import tempfile
import unittest
import zlib

import numpy as np
from boards import generate_puzzles
from book_generator import (
    FIRST_GRID_CROP_BOX,
    build_pdf_book,
    build_tiff_book,
    encode_image,
    encrypt_pdf,
    render_page,
)
from harness import IS_SANITIZED, CliTestCase
from PIL import Image, ImageOps

(PUZZLE, _), (OTHER_PUZZLE, _) = generate_puzzles(2)
PAGE = [("Puzzle 1", PUZZLE)]

# The ImageMagick arguments that write each format, and the maximum mean error of a pixel value.
FORMAT_TOLERANCES = {
    "jpg:": 3,
    "-interlace plane jpg:": 3,
    "-colorspace CMYK jpg:": 3,
    "-colorspace gray jpg:": 1,
    "png24:": 0,
    "png48:": 0,
    "png8:": 0,
    "-interlace PNG png24:": 0,
    "-colorspace gray -depth 2 png:": 0,
    "-monochrome png:": 0,
    "webp:": 3,
    "-define webp:lossless=true webp:": 0,
    "heic:": 4,
    "avif:": 4,
    "gif:": 0,
    "-interlace GIF gif:": 0,
    "bmp:": 0,
    "bmp2:": 0,
    "bmp3:": 0,
    "-monochrome bmp3:": 0,
    "-colors 16 bmp3:": 0,
    "-colors 99 -compress RLE bmp3:": 0,
    "-define bmp:subtype=RGB565 bmp:": 2,
    "pbm:": 0,
    "pgm:": 0,
    "ppm:": 0,
    "-depth 16 ppm:": 0,
    "-compress none pbm:": 0,
    "-compress none ppm:": 0,
    "-compress LZW tiff:": 0,
    "-compress JPEG tiff:": 1,
    "-monochrome -compress Group4 tiff:": 0,
    "-define tiff:tile-geometry=32x32 tiff:": 0,
    "-depth 16 tiff:": 1,
    "-colors 9 tiff:": 1,
    "-colorspace gray tiff:": 0,
    "-interlace plane tiff:": 0,
    "-colorspace CMYK tiff:": 2,
    "-define tiff:endian=msb tiff64:": 0,
}


def create_gradient(width=101, height=67):
    """Returns a color gradient that every flip and rotation changes."""
    y, x = np.ogrid[0 : 1 : height * 1j, 0 : 1 : width * 1j]
    channels = [(255 * channel).astype(np.uint8) for channel in (x, y, x * y)]
    return Image.fromarray(np.dstack(np.broadcast_arrays(*channels)))


def convert_image(data, convert_arguments):
    command = ["convert", "-", *(convert_arguments + "-").split()]
    return subprocess.run(command, input=data, capture_output=True, check=True).stdout


def build_png_chunk(name, body):
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))


def limit_memory_to_1_gb():
    if not IS_SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


class ImageDecoding(CliTestCase):
    def decode_with_ninesight(self, data):
        debug_directory = tempfile.mkdtemp(dir=self.directory)
        process = self.run_ninesight("read", "-", "--debug", debug_directory, stdin=data, status=3)
        self.assertNotRegex(process.stderr, "file is (cut off|damaged|truncated|corrupt)")
        with Image.open(next((self.directory / debug_directory).glob("*-load.png"))) as image:
            return image.convert("RGB")

    def assert_decodes_to(self, data, expected, tolerance):
        actual = self.decode_with_ninesight(data)
        self.assertEqual(actual.size, expected.size)
        error = np.abs(np.asarray(actual, int) - np.asarray(expected.convert("RGB"), int)).mean()
        self.assertLessEqual(error, tolerance)

    def test_every_format_decodes_to_the_same_pixels_as_in_imagemagick(self):
        original = encode_image(create_gradient(128, 66), "PPM")
        for convert_arguments, tolerance in FORMAT_TOLERANCES.items():
            with self.subTest(convert_arguments):
                data = convert_image(original, convert_arguments)
                reference_path = self.write_file(
                    "oracle.ppm", convert_image(data, "-colorspace sRGB -depth 8 ppm:")
                )
                with Image.open(reference_path) as expected:
                    self.assert_decodes_to(data, expected, tolerance + 0.01)

    def test_transparent_pixels_are_composited_on_white(self):
        image = create_gradient()
        image.putalpha(create_gradient().getchannel("G"))
        expected = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
        for convert_arguments in [
            "png32:",
            "png64:",
            "-define webp:lossless=true webp:",
            "bmp:",
            "tiff:",
        ]:
            with self.subTest(convert_arguments):
                self.assert_decodes_to(
                    convert_image(encode_image(image, "PNG"), convert_arguments), expected, 1
                )
        black = Image.new("P", (9, 9))
        for image_format in ["GIF", "PNG"]:
            self.assert_decodes_to(
                encode_image(black, image_format, transparency=0), Image.new("L", (9, 9), 255), 0
            )

    def test_all_eight_exif_orientations_are_applied(self):
        for orientation in range(1, 9):
            image = create_gradient()
            image.getexif()[0x112] = orientation
            expected = ImageOps.exif_transpose(image)
            for image_format in ["JPEG", "PNG", "WEBP", "TIFF"]:
                with self.subTest(image_format=image_format, orientation=orientation):
                    self.assert_decodes_to(
                        encode_image(image, image_format, exif=image.getexif()), expected, 4
                    )

    def test_a_large_image_is_downscaled(self):
        large = encode_image(create_gradient(3300, 1700), "PPM")
        expected = create_gradient(1650, 850)
        for convert_arguments in [
            "jpg:",
            "ppm:",
            "-interlace PNG -quality 10 png24:",
            "-define webp:method=0 webp:",
        ]:
            with self.subTest(convert_arguments):
                self.assert_decodes_to(convert_image(large, convert_arguments), expected, 2)

    def test_non_square_pixels_are_resampled(self):
        self.assert_decodes_to(
            encode_image(create_gradient(100, 49), "TIFF", dpi=(204, 98)),
            create_gradient(100, 102),
            2,
        )
        self.assert_decodes_to(
            encode_image(create_gradient(50, 99), "TIFF", dpi=(200, 400)),
            create_gradient(100, 99),
            2,
        )

    def test_every_truncated_format_gives_a_result_or_an_error_message(self):
        original = encode_image(create_gradient(), "PPM")
        files = [
            convert_image(original, convert_arguments) for convert_arguments in FORMAT_TOLERANCES
        ] + [build_pdf_book([PAGE])]
        names = [
            self.write_file(f"{index}-{length}", data[:length]).name
            for index, data in enumerate(files)
            for length in {*range(1, 40, 6), *(len(data) * ninths // 9 for ninths in range(1, 9))}
        ]
        records = self.get_records("read", *names, status=4)
        self.assertEqual(list(dict.fromkeys(record["source"] for record in records)), names)
        for record in records:
            self.assertTrue(record["status"] != "error" or record["message"], record)
        self.assertRegex(
            self.run_ninesight("read", *names, status=4).stderr, r"\A((ninesight|Advice): .*\n)+\Z"
        )

    def test_a_heic_with_a_gain_map_names_the_required_libheif_version(self):
        """The primary item gets the type of a gain map, which libheif before 1.18 rejects."""
        heic = convert_image(encode_image(create_gradient(), "PNG"), "heic:").replace(
            b"hvc1", b"tmap", 1
        )
        version = subprocess.check_output(["pkg-config", "--modversion", "libheif"], text=True)
        is_old = [*map(int, version.split(".")[:2])] < [1, 18]
        process = self.run_ninesight("read", "-", stdin=heic, status=4)
        self.assertEqual("needs libheif 1.18" in process.stderr, is_old, process.stderr)

    def test_a_truncated_image_is_read_with_a_warning(self):
        page = render_page(build_pdf_book([PAGE]), dpi=120)
        page.paste(Image.effect_noise((page.width, 300), 30), (0, page.height - 300))
        for image_format in ["JPEG", "PNG", "GIF", "PPM", "WEBP"]:
            with self.subTest(image_format):
                data = encode_image(page, image_format)
                [record] = self.get_records("read", "-", stdin=data[: len(data) * 9 // 10])
                self.assertEqual(record["givens"], PUZZLE)
                self.assertIn("cut off", record["warning"])


class Documents(CliTestCase):
    def test_pages_are_read_in_order_from_a_file_or_a_pipe(self):
        pages = [PAGE, [], [("Puzzle 2", OTHER_PUZZLE)]]
        for data in [build_pdf_book(pages), build_tiff_book(pages)]:
            for name in [self.write_file("-book", data), "-"]:
                records = self.get_records("read", name, stdin=data)
                self.assertEqual(
                    [(record["page"], record.get("givens")) for record in records],
                    [(1, PUZZLE), (2, None), (3, OTHER_PUZZLE)],
                )

    def test_corners_are_in_points_of_the_displayed_page(self):
        for page_keys, corner in [
            ("", (30, 55)),
            ("/CropBox [10 200 400 570]", (20, 30)),
            ("/Rotate 90", (540, 30)),
        ]:
            [record] = self.get_records("read", "-", stdin=build_pdf_book([PAGE], page_keys))
            np.testing.assert_allclose(record["corners"][0], corner, atol=1.5)

    def test_the_user_and_owner_passwords_open_a_pdf(self):
        self.write_file(
            "locked.pdf",
            encrypt_pdf(self.write_file("plain.pdf", build_pdf_book([PAGE])), "$(sé same)"),
        )
        self.assertIn("needs a password", self.run_ninesight("read", "locked.pdf", status=4).stderr)
        process = self.run_ninesight("read", "locked.pdf", "--password=guess", status=4)
        self.assertIn("password is wrong", process.stderr)
        for password in ["$(sé same)", "owner"]:
            process = self.run_ninesight("read", "locked.pdf", f"--password={password}")
            self.assertEqual(process.stdout.strip(), PUZZLE)

    def test_a_truncated_tiff_keeps_its_first_pages(self):
        data = build_tiff_book([PAGE, PAGE])
        records = self.get_records("read", "-", stdin=data[: len(data) * 3 // 4], status=4)
        self.assertEqual([record["status"] for record in records], ["solved", "error"])

    def test_a_missing_renderer_is_named(self):
        process = self.run_ninesight(
            "read", "-", stdin=build_pdf_book([PAGE]), env={"PATH": "/nowhere"}, status=4
        )
        self.assertIn("install poppler-utils", process.stderr)


class Limits(CliTestCase):
    def assert_exceeds_limit(self, path, limit):
        process = self.run_ninesight("read", path, status=4, preexec_fn=limit_memory_to_1_gb)
        self.assertIn(f"limit of {limit}", process.stderr)

    def test_the_pixel_limit_is_enforced(self):
        side = 16000
        jpeg = encode_image(create_gradient(), "JPEG")
        size_offset = jpeg.index(b"\xff\xc0") + 5
        tiff = encode_image(create_gradient(), "TIFF", compression="tiff_lzw")
        for tag, original_value in [(256, 101), (257, 67), (278, 67)]:
            tiff = tiff.replace(
                *(struct.pack("<HHIH", tag, 3, 1, value) for value in (original_value, side))
            )
        gif = encode_image(create_gradient(), "GIF").replace(
            struct.pack("<HH", 101, 67), bytes([255] * 4)
        )
        for data in [
            jpeg[:size_offset] + struct.pack(">HH", side, side) + jpeg[size_offset + 4 :],
            tiff,
            gif,
            b"\x89PNG\r\n\x1a\n"
            + build_png_chunk(b"IHDR", struct.pack(">IIBI", side, side, 8, 0))
            + build_png_chunk(b"IDAT", b"x"),
            b"BM" + struct.pack("<3I3i2H24x", 0, 0, 54, 40, side, -side, 1, 24),
            b"P5 %d %d 255 " % (side, side),
        ]:
            with self.subTest(data[:4]):
                self.assert_exceeds_limit(self.write_file("huge", data), "250 megapixels")

    def test_the_file_size_limit_is_enforced(self):
        for signature, size, limit in [
            (b"\xff\xd8\xff", 257 << 20, "256 MB"),
            (b"%PDF-1.4", 5 << 30, "4 GB"),
            (b"II*\0", 5 << 30, "4 GB"),
        ]:
            os.truncate(self.write_file("sparse", signature), size)
            self.assert_exceeds_limit("sparse", limit)

    def test_the_page_limit_is_enforced(self):
        self.assert_exceeds_limit(
            self.write_file("long.pdf", build_pdf_book([[]] * 10001)), "10,000 pages"
        )
        tags = [(256, 1), (257, 1), (262, 1), (273, 1), (279, 1)]
        entries = b"\5\0" + b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags)
        next_offsets = [8 + page * (len(entries) + 4) for page in range(1, 10001)] + [0]
        tiff = b"II*\0\x08\0\0\0" + b"".join(
            entries + struct.pack("<I", offset) for offset in next_offsets
        )
        self.assert_exceeds_limit(self.write_file("long.tif", tiff), "10,000 pages")

    def test_a_thin_strip_has_no_grid(self):
        for size in [(1, 60000), (60000, 1)]:
            for image_format in ["JPEG", "PNG", "TIFF"]:
                self.run_ninesight(
                    "read", "-", stdin=encode_image(Image.new("RGB", size), image_format), status=3
                )

    def test_a_huge_truncated_image_is_read_in_1_gb(self):
        data = b"P5 7 16000000 255 " + bytes(7)
        [record] = self.get_records(
            "read", "-", stdin=data, status=3, preexec_fn=limit_memory_to_1_gb
        )
        self.assertIn("cut off", record["warning"])

    @unittest.skipIf(IS_SANITIZED, "a sanitizer cannot start under a memory limit")
    def test_200_megapixels_are_solved_and_drawn_in_1_gb(self):
        page = render_page(build_pdf_book([PAGE], FIRST_GRID_CROP_BOX), dpi=300).convert("L")
        page = page.resize((6 * page.width, 6 * page.height), Image.Resampling.BILINEAR)
        photo = Image.new("L", (16320, 12240), 255)
        photo.paste(page, (4000, 3000))
        for image_format in ["JPEG", "PNG"]:
            self.write_file("huge", encode_image(photo, image_format, compress_level=1))
            [record] = self.get_records(
                "solve", "huge", "-o", "out.jpg", preexec_fn=limit_memory_to_1_gb
            )
            self.assertEqual(record["givens"], PUZZLE)
            np.testing.assert_allclose(record["corners"][0], (4750, 3750), atol=25)
