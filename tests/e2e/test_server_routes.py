"""The routes of `ninesight serve`, their parameters and their errors."""

import io
import json

from book_generator import build_pdf_book, encode_image, encrypt_pdf
from harness import ROOT
from PIL import Image
from server_harness import ServerTestCase, encode_form
from server_inputs import PHOTO, PUZZLE, build_photo_book


class Api(ServerTestCase):
    def setUp(self):
        super().setUp()
        self.server = self.start_server()

    def test_records_equal_those_of_the_command_line(self):
        for command in ("solve", "check", "read", "validate", "hint", "explain", "rate"):
            for content in (PHOTO, PUZZLE):
                with self.subTest(command=command, content=content[:4]):
                    self.write_file("upload", content)
                    self.assertEqual(
                        self.server.post(command, content).json, self.get_records(command, "upload")
                    )

    def test_fixes_set_digits_and_cell_classes(self):
        for content in (PHOTO, PUZZLE):
            [record] = self.server.post("solve?fix=r1c1=9:entry,r1c2=4&fix=r1c9=.", content).json
            self.assertEqual(record["entries"][0], "9")
            self.assertEqual(record["givens"][:9], ".4" + PUZZLE[2:8] + ".")

    def test_grid_and_page_parameters_select_one_puzzle(self):
        [record] = self.server.post("solve?grid=2", f"{'.' * 81}\n{PUZZLE}\n").json
        self.assertEqual((record["grid"], record["givens"]), (2, PUZZLE))
        [record] = self.server.post("solve?page=3", build_photo_book("TIFF")).json
        self.assertEqual((record["page"], record["givens"]), (3, PUZZLE))

    def test_parameters_match_the_command_line_options(self):
        self.write_file("upload", f"{PUZZLE[:80]}\n{PUZZLE}\n")
        for route, arguments in (
            ("solve?grid=2", []),
            ("solve?grid=2&count=5", ["--count=5"]),
            ("hint?grid=2&skip=3", ["--skip", 3]),
            ("hint?grid=2&candidates=true", ["--candidates"]),
        ):
            with self.subTest(route):
                self.assertEqual(
                    self.server.post(route, (self.directory / "upload").read_bytes()).json,
                    self.get_records(route.split("?")[0], "upload", "--grid", 2, *arguments),
                )

    def test_a_book_is_streamed_as_an_array_or_as_json_lines(self):
        pdf = build_photo_book("PDF")
        array = self.server.post("solve", pdf)
        self.assertEqual(
            [record["status"] for record in array.json], ["solved", "no-grid", "solved"]
        )
        self.assertEqual(array.getheader("Transfer-Encoding"), "chunked")
        self.assertEqual(array.getheader("Ninesight-Pages"), "3")
        lines = self.server.post("solve", pdf, Accept="application/x-ndjson")
        self.assertEqual([json.loads(line) for line in lines.body.splitlines()], array.json)

    def test_a_malformed_puzzle_keeps_its_index_in_a_long_stream(self):
        lines = [PUZZLE] * 3000
        lines[1500] = PUZZLE[:80]
        records = self.server.post("solve", "\n".join(lines)).json
        self.assertEqual([record["grid"] for record in records], list(range(1, 3001)))
        self.assertEqual(
            [record["grid"] for record in records if record["status"] != "solved"], [1501]
        )

    def test_an_image_without_a_grid_gives_a_no_grid_record(self):
        blank = encode_image(Image.new("L", (400, 400), 200), "PNG")
        self.assertEqual(
            [record["status"] for record in self.server.post("solve", blank).json], ["no-grid"]
        )
        self.assert_http_error(self.server.post("picture", blank), 400, "no-grid", "corners")

    def test_drawings_equal_those_of_the_command_line(self):
        self.write_file("in", PHOTO)
        for query, arguments, name in (
            ("", ["solve"], "a.jpg"),
            ("?style=check", ["check"], "b.jpg"),
            ("?style=hint", ["hint"], "h.jpg"),
            ("?clean=true", ["solve", "--clean"], "c.png"),
        ):
            self.run_ninesight(*arguments, "in", "-o", name)
            response = self.server.post("picture" + query, PHOTO)
            self.assertEqual(response.body, (self.directory / name).read_bytes())
            self.assertEqual(
                response.getheader("Content-Type"),
                Image.MIME[Image.open(io.BytesIO(response.body)).format],
            )

    def test_the_page_route_returns_a_page_image(self):
        jpeg = self.server.post("page?page=3", build_photo_book("PDF")).body
        [record] = self.server.post("solve", jpeg).json
        self.assertEqual((record["givens"], record["verdict"]), (PUZZLE, "blank"))

    def test_the_book_route_returns_a_solved_pdf(self):
        solution = self.server.post("solve", PUZZLE).json[0]["solution"]
        for file_format in ("PDF", "TIFF"):
            response = self.server.post("book", build_photo_book(file_format))
            self.assertEqual(response.getheader("Content-Type"), "application/pdf")
            self.assertEqual(
                self.run_ninesight("read", "-", stdin=response.body).stdout, f"{solution}\n" * 2
            )

    def test_a_password_applies_to_one_request(self):
        pdf = encrypt_pdf(self.write_file("plain.pdf", build_pdf_book([[("", PUZZLE)]])), "pä%s")
        for route in ("solve", "book"):
            response = self.server.post(route, pdf, Ninesight_Password="p%C3%A4%25s")
            self.assertEqual(response.status, 200)
            self.assert_http_error(self.server.post(route, pdf), 400, "password")
        body, headers = encode_form({"file": pdf, "password": "pä%s"})
        self.assertEqual(self.server.post("page", body, **headers).status, 200)

    def test_invalid_requests_are_rejected(self):
        for route, body, message in (
            ("solve", b"", "empty"),
            ("solve?page=0", PUZZLE, "page must be"),
            ("solve?page=2", PUZZLE, "no page 2"),
            ("solve?fix=r0c1=1", PUZZLE, "r3c4=7"),
            ("solve?fix=" + "r1c1=1," * 1024 + "r1c1=1", PUZZLE, "at most 1024"),
            ("solve?style=check", PUZZLE, "no parameter"),
            ("solve?%ff%22", PUZZLE, '\ufffd"'),
            ("solve?" + "page=1&" * 200, PUZZLE, "at most"),
            ("picture?style=bold", PUZZLE, "style must be"),
        ):
            with self.subTest(route=route[:30]):
                self.assert_http_error(self.server.post(route, body), 400, "bad-request", message)
        self.assert_http_error(self.server.post("solve?grid=2", PHOTO), 400, "no-grid", "no grid 2")
        self.assert_http_error(self.server.post("guess", PUZZLE), 404, "not-found")
        self.assert_http_error(self.server.request("GET", "/../Makefile"), 404, "not-found")
        wrong_method = self.server.request("GET", "/api/v1/solve")
        self.assert_http_error(wrong_method, 405, "wrong-method")
        self.assertEqual(wrong_method.getheader("Allow"), "POST")

    def test_unsupported_content_gets_status_415(self):
        for route, body, headers in (
            ("solve", bytes(range(256)) * 8, {}),
            ("solve", b"a shopping list", {}),
            ("solve", PHOTO[:100], {}),
            ("page", PUZZLE, {}),
            ("book", PUZZLE, {}),
            ("solve", PHOTO, {"Content_Type": "multipart/mixed; boundary=x"}),
            ("solve", PHOTO, {"Content_Encoding": "gzip"}),
        ):
            with self.subTest(route=route, body=body[:10], headers=headers):
                response = self.server.post(route, body, **headers)
                self.assert_http_error(response, 415, "unsupported-type")


class StaticFiles(ServerTestCase):
    def test_every_file_is_served_with_a_strict_content_security_policy(self):
        server = self.start_server()
        for file in (ROOT / "src/apps/web/page").iterdir():
            response = server.request("GET", "/" + file.name.replace("index.html", ""))
            self.assertEqual(response.body, file.read_bytes(), file.name)
            policy = response.getheader("Content-Security-Policy")
            self.assertIn("default-src 'none'", policy)
            self.assertNotRegex(policy, r"unsafe|\*|http")
