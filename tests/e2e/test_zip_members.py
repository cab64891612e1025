"""ZIP members: their order, names, compression methods and encryption."""

import re
import struct
import subprocess
import zipfile
import zlib

from batch_harness import PUZZLES, SHORT_BOOK, BatchTestCase
from book_generator import build_pdf_book, build_scan, build_zip, encrypt_pdf

IMAGE = build_scan(PUZZLES[0])


def set_compression_method(archive, method, member_count):
    """Overwrites the method in both headers of the first `member_count` members."""
    data = bytearray(archive)
    for signature, offset in ((b"PK\3\4", 8), (b"PK\1\2", 10)):
        for match in list(re.finditer(signature, archive))[:member_count]:
            struct.pack_into("<H", data, match.start() + offset, method)
    return bytes(data)


def build_zip_with_raw_names(names):
    """Returns a ZIP whose member names are the bytes in `names`, without the UTF-8 flag."""
    placeholders = [chr(ord("Q") + index) * len(name) for index, name in enumerate(names)]
    archive = build_zip(dict.fromkeys(placeholders, IMAGE))
    for placeholder, name in zip(placeholders, names):
        archive = archive.replace(placeholder.encode(), name)
    return archive


class ZipMembers(BatchTestCase):
    def setUp(self):
        super().setUp()
        self.disable_ocr()

    def read_members(self, archive):
        return [record["member"] for record in self.get_records("read", "-", stdin=archive)]

    def create_encrypted_zip(self, *options):
        self.write_file("1.png", IMAGE + bytes(5000))
        self.write_file("2.png", IMAGE + bytes(5000))
        subprocess.run(
            ["zip", "-q", "-P", "secret", *options, "a.zip", "1.png", "2.png"],
            cwd=self.directory,
            check=True,
        )
        return self.directory / "a.zip"

    def test_order_and_hidden_files_are_the_same_as_on_disk(self):
        expected = ["Book/2.png", "book/1.png", "Book 2/1.png", "Scan.png", "Scan 2.png"]
        hidden = [".trash/1.png", "Book/.cache/a/1.png", "Book/.1.png", "__MACOSX/1.png"]
        files = dict.fromkeys(expected[::-1] + hidden, IMAGE)
        self.assertEqual(self.read_members(build_zip(files)), expected)
        for name, content in files.items():
            self.write_file(f"in/{name}", content)
        self.run_batch("in", "--check")
        self.assertEqual(self.get_field_values("source"), [f"in/{name}" for name in expected])
        self.assertEqual(self.read_members(build_zip({"./1.png": IMAGE})), ["./1.png"])

    def test_names_without_the_utf8_flag(self):
        expected = ["Rätsel 1.png", "Rötsel 1.png"]
        for encoding in ("cp437", "utf-8"):
            with self.subTest(encoding):
                archive = build_zip_with_raw_names([name.encode(encoding) for name in expected])
                self.assertEqual(self.read_members(archive), expected)

    def test_unsupported_compression_is_one_error(self):
        archive = build_zip({"1.png": IMAGE, "2.png": IMAGE, "readme.txt": "text"})
        for method, name in ((9, "Deflate64"), (6, "imploded"), (77, "77")):
            with self.subTest(name):
                [record] = self.get_records(
                    "read", "-", status=4, stdin=set_compression_method(archive, method, 3)
                )
                self.assertRegex(record["message"], f"{name}.* is not supported: unpack")

    def test_unsupported_member_does_not_affect_the_others(self):
        archive = build_zip({"readme.txt": "text", "1.png": IMAGE, "2.png": IMAGE})
        first, second = self.get_records(
            "read", "-", status=4, stdin=set_compression_method(archive, 9, 2)
        )
        self.assertIn("1.png: compression method Deflate64", first["message"])
        self.assertEqual(second["givens"], PUZZLES[0])

    def test_corrupt_encrypted_member_is_no_password_error(self):
        path = self.create_encrypted_zip()
        original = path.read_bytes()
        with zipfile.ZipFile(path) as archive:
            member_size = archive.infolist()[0].compress_size
        data_offset = 30 + sum(struct.unpack_from("<HH", original, 26))
        for offset in (12, 20, member_size // 2):
            with self.subTest(offset):
                data = bytearray(original)
                data[data_offset + offset] ^= 0xFF
                first, second = self.get_records(
                    "read", "-", "--password", "secret", stdin=bytes(data), status=4
                )
                self.assertIn("1.png: this member of the ZIP is corrupt", first["message"])
                self.assertEqual(second["givens"], PUZZLES[0])
        self.assertIn("needs a password", self.run_ninesight("read", path, status=4).stderr)
        self.assertIn(
            "password is wrong",
            self.run_ninesight("read", path, "--password", "other", status=4).stderr,
        )

    def test_encrypted_bzip2_is_read_or_reported_as_unsupported(self):
        """Only newer versions of libarchive decrypt it."""
        path = self.create_encrypted_zip("-Z", "bzip2")
        records = self.get_records_and_derive_status("read", path, "--password", "secret")
        if records[0]["status"] == "error":
            [record] = records
            self.assertRegex(record["message"], "bzip.* is not supported: unpack")
        else:
            self.assertEqual([record["givens"] for record in records], [PUZZLES[0]] * 2)

    def test_password_that_shifts_page_numbers_invalidates_the_cache(self):
        book = encrypt_pdf(self.write_file("plain.pdf", build_pdf_book(SHORT_BOOK[1:3])), "secret")
        self.write_file("a.zip", build_zip({"1.pdf": book, "2.png": IMAGE}))
        self.run_batch("a.zip", status=4)
        self.run_batch("a.zip", "--password", "secret")
        self.assertEqual(self.get_field_values("givens"), [*PUZZLES[1:3], PUZZLES[0]])

    def test_pages_cached_in_the_previous_member_order_are_read_again(self):
        self.write_file(
            "a.zip", build_zip({"Scan.png": IMAGE, "Scan 2.png": build_scan(PUZZLES[1])})
        )
        self.run_batch("a.zip")
        paths = sorted((self.directory / "out/.ninesight-batch/pages").iterdir())
        for path, content in zip(paths, [path.read_bytes() for path in paths[::-1]]):
            match = re.search(rb"origin (\d+) \w+\n", content)
            end = match.end() + int(match[1])
            origin = re.sub(
                rb"( member-order-2 2)?\n\n\d",
                b"\n\n" + path.name[-1:].encode(),
                content[match.end() : end],
            )
            header = b"origin %d %08x\n" % (len(origin), zlib.crc32(origin))
            path.write_bytes(content[: match.start()] + header + origin + content[end:])
        self.run_batch("a.zip")
        self.assertEqual(self.get_field_values("member"), ["Scan.png", "Scan 2.png"])
