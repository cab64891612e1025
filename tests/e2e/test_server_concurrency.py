"""The queue, timeouts, scheduling and shutdown of `ninesight serve`."""

import select
import shutil
import signal
import time

from book_generator import build_pdf_book
from harness import wait_until
from server_harness import ServerTestCase, read_response
from server_inputs import PHOTO, PUZZLE
from server_load import run_load_test


class Concurrency(ServerTestCase):
    def close_on_cleanup(self, connection):
        self.addCleanup(connection.close)
        return connection

    def start_accepted_upload(self, server):
        """Returns the socket of a queued upload of PUZZLE whose body has not been sent."""
        upload = self.close_on_cleanup(server.begin_upload(len(PUZZLE)))
        self.assertIn(b"100 Continue", upload.recv(100))
        return upload

    def test_a_full_queue_gives_status_503_until_it_drains(self):
        server = self.start_server("--jobs", "1", "--queue", "1")
        uploads = [self.start_accepted_upload(server) for _ in range(2)]
        response = server.post("solve", PHOTO)
        self.assert_http_error(response, 503, "busy")
        self.assertEqual(response.getheader("Retry-After"), "1")
        self.assertEqual(server.request("GET", "/healthz").status, 200)
        for upload in uploads:
            upload.sendall(PUZZLE.encode())
            self.assertEqual(read_response(upload).status, 200)
        self.assertEqual(server.post("solve", PHOTO).status, 200)

    def test_idle_and_slow_clients_time_out(self):
        server = self.start_server("--timeout", "1")
        idle_client, slow_header_client = (
            self.close_on_cleanup(server.connect()) for _ in range(2)
        )
        slow_header_client.sendall(b"POST /api/v1/solve HTTP/1.1\r\nSlow: ")
        open_clients = {idle_client, slow_header_client, self.start_accepted_upload(server)}
        for _ in range(len(PUZZLE) - 1):
            open_clients -= set(select.select(open_clients, [], [], 0.2 if open_clients else 0)[0])
            for client in open_clients - {idle_client}:
                client.send(b".")
        self.assertEqual(open_clients, set())

    def test_a_client_that_stops_reading_releases_its_worker(self):
        server = self.start_server("--timeout", "1", "--jobs", "1")
        text = f"{PUZZLE}\n".encode() * 100_000
        with server.begin_upload(len(text)) as stalled:
            self.assertIn(b"100 Continue", stalled.recv(100))
            stalled.sendall(text)
            self.assertIn(b"200 OK", stalled.recv(100))
            self.assertEqual(server.post("solve", PUZZLE).status, 200)

    def start_server_with_blocking_renderer(self, job_count):
        """Its pdftoppm logs each page number, and blocks until a file of that name exists."""
        environment = self.mock_program(
            "pdftoppm",
            f"""
            echo "$2" >>{self.directory}/log
            while [ -d {self.directory} ] && [ ! -e "{self.directory}/$2" ]; do sleep 0.02; done
            exec {shutil.which("pdftoppm")} "$@"
            """,
        )
        self.write_file("log", "")
        server = self.start_server("--jobs", job_count, env=environment)
        self.addCleanup(lambda: [self.write_file(page, "") for page in "123"])
        return server

    def send_request(self, server, route, body):
        return self.close_on_cleanup(server.send_request(route, body))

    def wait_for_pages(self, count):
        wait_until(lambda: len((self.directory / "log").read_text().split()) >= count)

    def test_a_photo_is_scheduled_between_the_pages_of_two_books(self):
        server = self.start_server_with_blocking_renderer("2")
        book_connections = [
            self.send_request(server, route, build_pdf_book([[]] * 3))
            for route in ("book", "solve")
        ]
        self.wait_for_pages(2)
        photo_connection = self.send_request(server, "solve", PHOTO)
        server.wait_until_idle()  # the photo is then queued
        self.write_file("1", "")
        self.assertEqual(read_response(photo_connection).json[0]["givens"], PUZZLE)
        for page in "23":
            self.write_file(page, "")
        self.assertEqual(
            [read_response(connection).status for connection in book_connections], [200, 200]
        )

    def test_a_book_is_cancelled_when_its_client_disconnects(self):
        server = self.start_server_with_blocking_renderer("1")
        with self.send_request(server, "book", build_pdf_book([[]] * 3)):
            self.wait_for_pages(1)
        for page in "123":
            self.write_file(page, "")
        self.assertEqual(server.stop()[0], 0)
        self.assertEqual((self.directory / "log").read_text().split(), ["1"])

    def test_sigterm_lets_a_request_in_flight_finish(self):
        server = self.start_server()
        upload = self.start_accepted_upload(server)
        server.process.send_signal(signal.SIGTERM)
        with self.assertRaises(ConnectionError):
            for _ in range(1000):
                server.connect().close()
                time.sleep(0.02)
        upload.sendall(PUZZLE.encode())
        self.assertEqual(read_response(upload).json[0]["status"], "solved")
        self.assertEqual(server.wait()[0], 0)

    def test_under_load_each_photo_is_answered_or_refused(self):
        outcomes, _ = run_load_test(
            self.start_server("--queue", "4"), client_count=32, request_count=64, retry_delay=0.2
        )
        self.assertLessEqual({"correct", "healthy"}, set(outcomes))
        self.assertLessEqual(set(outcomes), {"correct", "refused", "healthy"})
