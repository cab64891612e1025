"""Access control of `ninesight serve`: bind address, Host, Origin and token."""

import ctypes
import re
import socket
from ctypes.util import find_library

from server_harness import ServerTestCase
from server_inputs import PHOTO, PUZZLE, build_photo_book


class AccessControl(ServerTestCase):
    def test_listens_on_loopback(self):
        self.assertRegex(self.start_server().url, r"^http://127\.0\.0\.1:\d+/$")

    def test_checks_host_and_origin(self):
        server = self.start_server()
        for host in ("localhost", f"LOCALHOST:{server.port}", "[::1]:80", "127.0.0.1:1234"):
            response = server.post("solve", PUZZLE, Host=host, Origin=f"http://{host}")
            self.assertEqual(response.status, 200, host)
        for host in (
            "other.example",
            "localhost.other.example",
            "127.0.0.1.other.example",
            "192.0.2.1",
        ):
            self.assert_http_error(server.post("solve", PUZZLE, Host=host), 403, "forbidden")
            self.assert_http_error(server.request("GET", "/", Host=host), 403, "forbidden")
        for host in ("", "[::1", "localhost:80@other.example", "x" * 300):
            self.assert_http_error(server.post("solve", PUZZLE, Host=host), 400, "bad-request")
        for origin in ("null", "http://other.example", "http://127.0.0.1:1", server.url + "x"):
            self.assert_http_error(server.post("solve", PUZZLE, Origin=origin), 403, "forbidden")

    def test_allowed_origins_get_cors_headers(self):
        server = self.start_server(
            "--lan",
            "--host",
            "127.0.0.1",
            "--allow-origin",
            "HTTPS://App.example:443/",
            "--allow-origin",
            "http://[::1]:5173",
        )
        token = {"Authorization": f"Bearer {server.token}"}
        for origin in ("https://app.example", "http://[::1]:5173"):
            preflight = server.request("OPTIONS", "/api/v1/solve", Origin=origin)
            authorized = server.post("solve", PUZZLE, Origin=origin, **token)
            unauthorized = server.post("solve", PUZZLE, Origin=origin)
            self.assertEqual(
                [
                    (response.status, response.getheader("Access-Control-Allow-Origin"))
                    for response in (preflight, authorized, unauthorized)
                ],
                [(200, origin), (200, origin), (401, origin)],
            )
            self.assertIn("Authorization", preflight.getheader("Access-Control-Allow-Headers"))
            self.assertIn("Ninesight-Pages", authorized.getheader("Access-Control-Expose-Headers"))
        for origin in (
            "http://app.example",
            "https://app.example:8443",
            "https://app.example.org",
            "null",
        ):
            for method in ("OPTIONS", "POST"):
                response = server.request(method, "/api/v1/solve", PUZZLE, Origin=origin, **token)
                self.assert_http_error(response, 403, "forbidden", "--allow-origin")
                self.assertIsNone(response.getheader("Access-Control-Allow-Origin"))
        for name in (
            "*",
            "null",
            "app.example",
            "https://*.example",
            "https://app.example/page",
            "https://app.example\n",
        ):
            process = self.run_ninesight("serve", "--port", 0, "--allow-origin", name, status=2)
            self.assertIn("one site", process.stderr)

    def test_a_non_loopback_server_requires_its_token(self):
        server, other_server = self.start_server("--lan"), self.start_server("--host", "0.0.0.0")
        self.assertNotEqual(server.token, other_server.token)
        self.assertNotIn("0.0.0.0", other_server.url)
        self.assert_http_error(other_server.post("solve", PHOTO), 401, "unauthorized")
        for authorization in (
            "",
            f"Bearer {other_server.token}",
            f"Bearer {server.token[:-1]}",
            server.token,
        ):
            response = server.post("solve", PHOTO, Authorization=authorization)
            self.assert_http_error(response, 401, "unauthorized")
            self.assertEqual(response.getheader("WWW-Authenticate"), "Bearer")
        for host, status in (
            ("192.0.2.1:8981", 200),
            (socket.gethostname() + ".local", 200),
            ("other.example", 403),
        ):
            response = server.post(
                "solve", PUZZLE, Host=host, Authorization=f"Bearer {server.token}"
            )
            self.assertEqual(response.status, status, host)
        self.assertEqual(server.request("GET", "/healthz").status, 200)
        self.assertNotIn(server.token.encode(), server.request("GET", "/").body)

    def test_a_proxied_server_has_a_fixed_token_and_further_host_names(self):
        token = "0123456789-._~abcdef"
        token_file = self.directory / "token"
        token_file.write_text(token + "\r\n")
        server = self.start_server(
            *("--token-file", token_file),
            *("--allow-host", "a.example", "--allow-host", "B.example:8443"),
        )
        for host, candidate, status in (
            ("a.example", token, 200),
            ("b.example:8443", token, 200),
            ("localhost", token, 200),
            ("localhost", "", 401),
            ("a.example", token[:-1], 401),
            ("a.example", token + "0", 401),
            ("a.example", token * 10, 401),
            ("c.example", token, 403),
            ("sub.a.example", token, 403),
        ):
            response = server.post(
                "solve",
                PUZZLE,
                Host=host,
                Origin=f"https://{host}",
                Authorization=f"Bearer {candidate}",
            )
            self.assertEqual(response.status, status, (host, candidate))
        self.assertNotIn(token, server.url + server.stop()[1])

    def test_a_malformed_token_or_host_name_is_refused(self):
        for option, value, message in (
            ("--token", "", "16 to 128"),
            ("--token", "short", "16 to 128"),
            ("--token", "x" * 129, "16 to 128"),
            ("--token", "a token with some spaces", "16 to 128"),
            ("--allow-host", "https://a.example", "no scheme"),
            ("--allow-host", "*.example", "no scheme"),
            ("--allow-host", "", "no scheme"),
        ):
            process = self.run_ninesight("serve", "--port", 0, option, value, status=2)
            self.assertIn(message, process.stderr)

    def test_the_qr_code_encodes_the_whole_url(self):
        class QrCode(ctypes.Structure):
            _fields_ = [
                ("version", ctypes.c_int),
                ("width", ctypes.c_int),
                ("data", ctypes.POINTER(ctypes.c_ubyte)),
            ]

        server = self.start_server("--lan", "--host", "127.0.0.1")
        encode = ctypes.CDLL(find_library("qrencode")).QRcode_encodeString8bit
        encode.restype = ctypes.POINTER(QrCode)
        code = encode(server.url.encode(), 0, 0).contents
        lines = re.findall("^█.*", server.stop()[1], re.MULTILINE)
        dark_modules = [
            [block not in light_blocks for block in line]
            for line in lines
            for light_blocks in ("▀█", "▄█")
        ]
        self.assertEqual(
            [module for row in dark_modules[4 : 4 + code.width] for module in row[4:-4]],
            [bool(module & 1) for module in code.data[: code.width**2]],
        )

    def test_requests_leave_no_files_or_log_output(self):
        server = self.start_server(
            env={"TMPDIR": str(self.directory), "HOME": str(self.directory)}, cwd=self.directory
        )
        for body in (PHOTO, build_photo_book("PDF"), PUZZLE, PHOTO[:100]):
            server.post("solve", body)
            server.post("book", body)
        self.assertEqual(list(self.directory.iterdir()), [])
        self.assertEqual(server.stop()[1], self.start_server().stop()[1])

    def test_an_unusable_port_is_reported(self):
        process = self.run_ninesight("serve", "--port", self.start_server().port, status=4)
        self.assertIn("choose another --port", process.stderr)
        self.run_ninesight("serve", "--port", "65536", status=2)
