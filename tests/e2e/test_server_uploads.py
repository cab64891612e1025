"""Multipart forms and size limits of `ninesight serve`."""

from server_harness import ServerTestCase, encode_form, read_response
from server_inputs import PHOTO, PUZZLE

MAX_UPLOAD_SIZE = 64 << 20
MAX_FIELD_SIZE = 64 << 10


class Forms(ServerTestCase):
    def setUp(self):
        super().setUp()
        self.server = self.start_server()

    def test_a_form_with_one_file_is_accepted(self):
        text = f"{PUZZLE}\r\n\r\n{PUZZLE}\r\n".encode()
        for fields, route, content in (
            ({'a;b"; filename="; name=c.jpg': PHOTO}, "solve", PHOTO),
            (
                {
                    "fix": "r1c1=9",
                    "page": "",
                    "button": "Go",
                    "file": text,
                    "grid": "2",
                    'unused"; filename="': "",
                },
                "solve?fix=r1c1=9&grid=2",
                text,
            ),
        ):
            body, headers = encode_form(fields)
            expected = self.server.post(route, content).json
            self.assertEqual(self.server.post("solve", body, **headers).json, expected)
            self.assertEqual(
                self.server.post("solve", b"preamble\r\n" + body, **headers).json, expected
            )

    def test_accepts_the_form_dialects_of_common_clients(self):
        body, headers = encode_form({"file": PUZZLE})
        expected = self.server.post("solve", PUZZLE).json
        unquoted_body = body.replace(b'name="file"', b"name=file; filename=a.txt")
        self.assertEqual(self.server.post("solve", unquoted_body, **headers).json, expected)
        content_type = headers["Content_Type"] + "; charset=UTF-8"
        self.assertEqual(self.server.post("solve", body, Content_Type=content_type).json, expected)

    def test_parses_a_form_in_chunks_of_any_size(self):
        body, headers = encode_form({"fix": "r1c1=9", "file": PUZZLE, "source": "name"})
        expected = self.server.post("solve?fix=r1c1=9&source=name", PUZZLE).json
        for size in (1, 2, 3, 7, 50):
            chunks = (body[start : start + size] for start in range(0, len(body), size))
            self.assertEqual(self.server.post("solve", chunks, **headers).json, expected, size)

    def test_a_parameter_after_the_boundary_leaves_the_parts_unchanged(self):
        source = "\r\r\n-\r\n--=edg\r\n--=edgx --=edge\r"  # prefixes of the delimiter
        body, _ = encode_form({"file": PUZZLE, "source": source})
        for parameters in ('"=edge"; charset=UTF-8', "=edge;charset=UTF-8", '"=edge"; a="b"'):
            content_type = f"multipart/form-data; boundary={parameters}"
            for size in (1, 2, 3, 7, len(body)):
                chunks = (body[start : start + size] for start in range(0, len(body), size))
                [record] = self.server.post("solve", chunks, Content_Type=content_type).json
                self.assertEqual((record["source"], record["status"]), (source, "solved"))
            response = self.server.post("solve", body[:-10], Content_Type=content_type)
            self.assert_http_error(response, 400, "bad-request", "truncated")

    def post_form(self, route, **fields):
        body, headers = encode_form({**fields, "file": PUZZLE})
        return self.server.post(route, body, **headers)

    def test_accepts_the_value_of_a_checkbox(self):
        self.assertEqual(
            self.post_form("hint", candidates="on", any_size="on").json,
            self.server.post("hint?candidates=true&any_size=true", PUZZLE).json,
        )
        self.assert_http_error(
            self.post_form("picture", style="on"), 400, "bad-request", "not 'on'"
        )

    def test_limits_the_size_of_fields(self):
        [record] = self.post_form("solve", source="x" * MAX_FIELD_SIZE).json
        self.assertEqual(len(record["source"]), MAX_FIELD_SIZE)
        for name in ("source", "corrections", "fix"):
            self.assert_http_error(
                self.post_form("solve", **{name: "\n" * (MAX_FIELD_SIZE + 1)}),
                413,
                "too-large",
                f"'{name}' exceeds the limit of 64 kB",
            )
        blank_lines = "\n" * MAX_FIELD_SIZE
        self.assertEqual(self.post_form("solve", corrections=blank_lines).status, 200)
        self.assert_http_error(
            self.post_form("solve?corrections=%0A", corrections=blank_lines),
            413,
            "too-large",
            "corrections",
        )
        self.assertEqual(self.post_form("solve", comment="\0" * 2 * MAX_FIELD_SIZE).status, 200)

    def test_rejects_a_nul_byte(self):
        for response in (
            self.post_form("solve", fix="r1c1=9\0,r1c2=4"),
            self.post_form("solve", password="\0"),
            self.server.post("solve?fix=r1c1=9%00,r1c2=4", PUZZLE),
            self.server.post("solve?page%00x=1", PUZZLE),
            self.server.post("solve", PUZZLE, Ninesight_Password="a%00b"),
        ):
            self.assert_http_error(response, 400, "bad-request", "NUL")

    def test_malformed_forms_are_rejected(self):
        valid_body, headers = encode_form({"file": PUZZLE})
        for body, message in (
            (encode_form({"page": "1"})[0], "no file"),
            (encode_form({"file": ""})[0], "empty"),
            (encode_form({"file": PUZZLE, 'b"; filename="b': PUZZLE})[0], "several"),
            (encode_form({"file": PUZZLE, "page": "0"})[0], "page must be"),
            (valid_body[:-10], "truncated"),
            (PUZZLE, "boundary"),
            (b"", "boundary"),
            (valid_body + b"epilogue", "closing boundary"),
            (encode_form({"page": "1", "file": PUZZLE})[0].replace(b'"', b""), "without a name"),
        ):
            with self.subTest(message):
                self.assert_http_error(
                    self.server.post("solve", body, **headers), 400, "bad-request", message
                )
        invalid_boundaries = ("", '"', '""', "x" * 71, "x; note=" + "x" * 300)
        for suffix in ("", *(f"; boundary={value}" for value in invalid_boundaries)):
            response = self.server.post(
                "solve", valid_body, Content_Type="multipart/form-data" + suffix
            )
            self.assert_http_error(response, 400, "bad-request", "no valid boundary")


class UploadLimit(ServerTestCase):
    def setUp(self):
        super().setUp()
        self.server = self.start_server()

    def test_an_oversized_upload_is_rejected_before_its_body(self):
        with self.server.begin_upload(MAX_UPLOAD_SIZE + 1) as upload:
            self.assert_http_error(read_response(upload), 413, "too-large", "64 MB")

    def test_a_client_that_sends_an_oversized_body_receives_the_error(self):
        self.assert_http_error(
            self.server.post("solve", bytes(MAX_UPLOAD_SIZE + 1)), 413, "too-large"
        )
        chunks = (bytes(1 << 20) for _ in range(65))
        self.assert_http_error(self.server.post("solve", chunks), 413, "too-large")
