"""ZIP archives as multi-page inputs: order, errors and limits."""

import io
import re
import struct
import tarfile
import zipfile

from batch_harness import BatchTestCase
from boards import generate_puzzles
from book_generator import build_pdf_book, build_scan, build_zip

PUZZLES, SOLUTIONS = zip(*generate_puzzles(4, seed=9))


class ZipArchives(BatchTestCase):
    def test_members_are_pages_in_natural_order_and_skipped_files_are_counted(self):
        archive = build_zip(
            {
                "b/10.pdf": build_pdf_book([[("No. 3", PUZZLES[2])], [("No. 4", PUZZLES[3])]]),
                "b/9 é.jpg": build_scan(PUZZLES[1], "JPEG"),
                "ComicInfo.xml": "<a/>",
                "a": build_scan(PUZZLES[0]),
                "__MACOSX/b/._9.jpg": "x",
                "b/.hidden.png": "x",
            }
        )
        process = self.run_ninesight("read", "-", stdin=archive)
        self.assertEqual(
            (process.stdout.split(), "1 of its files" in process.stderr), (list(PUZZLES), True)
        )
        self.write_file("in/book.cbz", archive)
        self.write_file("in/prices.xlsx", build_zip({"xl/workbook.xml": "", "xl/media/1.png": "x"}))
        self.assertIn("2 files skipped", self.run_batch("in").stdout)
        self.assertEqual(
            self.get_field_values("member"), ["a", "b/9 é.jpg", "b/10.pdf", "b/10.pdf"]
        )
        self.assertEqual(self.get_field_values("caption"), [None, None, "No. 3", "No. 4"])
        self.assertIn("in/prices.xlsx", self.read_report())
        solved = self.run_ninesight("read", "out/solved/in/book.pdf")
        self.assertEqual(solved.stdout.split(), list(SOLUTIONS))

    def test_a_corrupt_member_is_an_error_for_its_page_only(self):
        valid_image = build_scan(PUZZLES[0])
        archive = bytearray(
            build_zip(
                {
                    "1.pdf": build_pdf_book([[]]),
                    "2.jpg": "text",
                    "3.zip": build_zip({"a.png": valid_image}),
                    "4.png": valid_image,
                }
            )
        )
        archive[archive.index(b"Helvetica")] ^= 1
        records = self.get_records("read", self.write_file("a.zip", bytes(archive)), status=4)
        self.assertEqual(
            [record.get("message", "")[:5] for record in records], ["1.pdf", "2.jpg", "3.zip", ""]
        )

    def test_size_and_member_limits_are_enforced(self):
        def build_zip_with_false_sizes(declared_size, member_count):
            files = {f"{index}.png": build_scan(PUZZLES[0]) for index in range(member_count)}
            archive = bytearray(build_zip(files))
            for match in re.finditer(b"PK\1\2", bytes(archive)):
                central_header = match.start()
                [local_header] = struct.unpack_from("<I", archive, central_header + 42)
                for offset in (central_header + 24, local_header + 22):
                    struct.pack_into("<I", archive, offset, declared_size)
            return bytes(archive)

        for archive, limit in [
            (build_zip_with_false_sizes(300 << 20, 1), "256 MB"),
            (build_zip_with_false_sizes(200 << 20, 21), "4 GB"),
            (build_zip(dict.fromkeys(map(str, range(20001)), "")), "20,000"),
        ]:
            self.assertIn(limit, self.run_ninesight("read", "-", stdin=archive, status=4).stderr)

    def test_unsupported_containers_are_named(self):
        tar = io.BytesIO()
        with tarfile.open(fileobj=tar, mode="w") as archive:
            archive.add(self.write_file("a.pdf", build_pdf_book([[]])), "a.pdf")
        image, empty_zip = build_scan(PUZZLES[0]), io.BytesIO()
        zipfile.ZipFile(empty_zip, "w").close()
        for name, content in [
            ("EPUB", build_zip({"cover.png": image, "META-INF/container.xml": ""})),
            ("xlsx", build_zip({"xl/workbook.xml": ""})),
            ("DjVu", b"AT&TFORM\0\0\0\4DJVU"),
            ("tar", tar.getvalue()),
            ("no image", empty_zip.getvalue()),
            ("truncated", build_zip({"a.png": image})[:-30]),
        ]:
            self.assertIn(name, self.run_ninesight("read", "-", stdin=content, status=4).stderr)
