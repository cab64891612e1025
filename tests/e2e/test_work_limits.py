"""The bound on counting, and the cancellation of the server's long requests."""

import http.client
import json
from pathlib import Path

from boards import EMPTY_BOARD
from book_generator import build_pdf_book
from harness import CliTestCase, load_sample_labels, wait_until
from server_harness import ServerTestCase, read_response

PUZZLE = load_sample_labels()["newspaper.jpg"]["givens"]
HUGE_COUNT = 99_999_999_999
# Each of these takes many minutes unless it is cancelled, and produces no output at first.
SLOW_ROUTE = f"solve?count={HUGE_COUNT}"
SLOW_BODY = f"{EMPTY_BOARD}\n".encode() * 5000


class CountBound(CliTestCase):
    def test_a_classic_count_stops_at_its_bound(self):
        [record] = self.get_records("solve", "--count", HUGE_COUNT, EMPTY_BOARD, status=3)
        self.assertEqual(
            (record["status"], record["count"], record["count_stopped"]),
            ("many-solutions", 10_000_000, True),
        )

    def test_a_variant_count_stops_at_its_bound(self):
        process = self.run_ninesight(
            "solve", "--line", "--rules", "diagonal", "--count", HUGE_COUNT, EMPTY_BOARD, status=3
        )
        self.assertEqual(process.stdout, "too-hard\n")

    def test_a_count_within_the_bound_is_not_stopped(self):
        for board, limit, expected, status in (
            (PUZZLE, HUGE_COUNT, 1, 0),
            (EMPTY_BOARD, 50_000, 50_000, 1),
        ):
            [record] = self.get_records("solve", "--count", limit, board, status=status)
            self.assertEqual((record["count"], record.get("count_stopped")), (expected, None))


class Cancellation(ServerTestCase):
    def start_slow_request(self, server):
        """Returns the connection once the server is working on the request."""
        start_seconds = server.get_cpu_seconds()
        connection = server.send_request(SLOW_ROUTE, SLOW_BODY)
        self.addCleanup(connection.close)
        wait_until(lambda: server.get_cpu_seconds() > start_seconds + 0.1)
        return connection

    def test_a_disconnect_frees_the_worker_and_the_queue(self):
        server = self.start_server("--jobs", "1", "--queue", "0")
        connection = self.start_slow_request(server)
        self.assert_http_error(server.post("solve", PUZZLE), 503, "busy")
        connection.close()
        wait_until(lambda: server.post("solve", PUZZLE).status == 200)

    def test_a_short_request_overtakes_a_long_search(self):
        server = self.start_server("--jobs", "1")
        self.start_slow_request(server)
        self.assertEqual(server.post("solve", PUZZLE).json[0]["status"], "solved")

    def test_the_time_limit_cancels_a_request(self):
        response = self.start_server("--time-limit", "1").post(SLOW_ROUTE, SLOW_BODY)
        self.assert_http_error(response, 413, "too-large", "--time-limit of 1 s")

    def test_a_cancelled_stream_ends_with_an_error_record(self):
        server = self.start_server("--time-limit", "1")
        with self.assertRaises(http.client.IncompleteRead) as caught:
            server.post(
                SLOW_ROUTE, f"{PUZZLE}\n".encode() * 1000 + SLOW_BODY, Accept="application/x-ndjson"
            )
        *records, last_record = map(json.loads, caught.exception.partial.splitlines())
        self.assertEqual([record["count"] for record in records[:1000]], [1] * 1000)
        self.assertEqual(last_record["status"], "error")
        self.assertIn("--time-limit", last_record["message"])

    def test_sigterm_cancels_running_requests_and_stalled_uploads(self):
        server = self.start_server("--timeout", "3600")
        connection = self.start_slow_request(server)
        with server.begin_upload(len(PUZZLE)) as upload:
            self.assertIn(b"100 Continue", upload.recv(100))
            self.assertEqual(server.stop()[0], 0)
        self.assert_http_error(read_response(connection), 503, "busy", "stopping")

    def test_the_time_limit_kills_a_child_process(self):
        for program in ("pdfinfo", "pdftoppm"):
            with self.subTest(program):
                script = f"echo $$ >{self.directory}/pid\nexec sleep 600"
                environment = self.mock_program(program, script, directory=program)
                environment["NINESIGHT_RENDER_SECONDS"] = "600"
                server = self.start_server("--time-limit", "2", env=environment)
                self.assert_http_error(
                    server.post("solve", build_pdf_book([[]])), 413, "too-large", "--time-limit"
                )
                self.assertFalse(
                    Path("/proc", (self.directory / "pid").read_text().strip()).exists()
                )

    def test_a_booklet_has_a_grid_limit(self):
        response = self.start_server().post("book?clean=true", f"{PUZZLE}\n" * 50_001)
        self.assert_http_error(response, 413, "too-large", "more than 50000 grids")
