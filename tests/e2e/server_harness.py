"""Starts `ninesight serve` on a free port, and sends it requests over loopback."""

import http.client
import json
import os
import re
import socket
import subprocess
import tempfile
import time
from pathlib import Path

from harness import BINARY, ENVIRONMENT, POLL_INTERVAL_SECONDS, TIMEOUT_SECONDS, CliTestCase

LOOPBACK = "127.0.0.1"
MIN_IDLE_POLLS = 5


class Server:
    def __init__(self, *options, env=None, cwd=None):
        self.stderr_file = tempfile.TemporaryFile()
        self.process = subprocess.Popen(
            [BINARY, "serve", "--port", "0", *options],
            stdout=subprocess.PIPE,
            stderr=self.stderr_file,
            text=True,
            env={**ENVIRONMENT, **(env or {})},
            cwd=cwd,
        )
        self.url = self.process.stdout.readline().strip()
        port, self.token = re.fullmatch(r"http://.+:(\d+)/(?:#token=(\w+))?", self.url).groups()
        self.port = int(port)

    def stop(self):
        """Sends SIGTERM, and returns the result of wait()."""
        self.process.terminate()
        return self.wait()

    def wait(self):
        """Returns the exit status, and the stdout after the URL followed by the stderr."""
        if not self.stderr_file.closed:
            with self.stderr_file:
                stdout = self.process.communicate(timeout=TIMEOUT_SECONDS)[0]
                self.stderr_file.seek(0)
                self.output = stdout + self.stderr_file.read().decode()
        return self.process.returncode, self.output

    def request(self, method, path, body=None, **headers):
        """Returns the response, as read_body() does. "_" in the name of a header becomes "-"."""
        connection = http.client.HTTPConnection(LOOPBACK, self.port, timeout=TIMEOUT_SECONDS)
        try:
            connection.request(
                method,
                path,
                body,
                {name.replace("_", "-"): value for name, value in headers.items()},
            )
            return read_body(connection.getresponse())
        finally:
            connection.close()

    def post(self, route, body, **headers):
        return self.request("POST", f"/api/v1/{route}", body, **headers)

    def connect(self):
        return socket.create_connection((LOOPBACK, self.port), timeout=TIMEOUT_SECONDS)

    def send_request(self, route, body):
        """Sends a whole request, and returns its socket without reading the response."""
        connection = self.connect()
        connection.sendall(
            f"POST /api/v1/{route} HTTP/1.1\r\nHost: localhost\r\n"
            f"Content-Length: {len(body)}\r\n\r\n".encode()
            + body
        )
        return connection

    def begin_upload(self, length):
        """Sends only the headers, with "Expect: 100-continue", and returns the socket."""
        connection = self.connect()
        connection.sendall(
            f"POST /api/v1/solve HTTP/1.1\r\nHost: {LOOPBACK}\r\n"
            f"Expect: 100-continue\r\nContent-Length: {length}\r\n\r\n".encode()
        )
        return connection

    def wait_until_idle(self):
        """Waits until all threads sleep, which means that they have processed their input."""
        idle_polls = 0
        while idle_polls < MIN_IDLE_POLLS:
            time.sleep(POLL_INTERVAL_SECONDS)
            stat_paths = Path(f"/proc/{self.process.pid}/task").glob("*/stat")
            try:
                is_idle = all(") S " in path.read_text() for path in stat_paths)
            except OSError:  # a thread exited during the scan
                is_idle = False
            idle_polls = idle_polls + 1 if is_idle else 0

    def get_cpu_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def get_resident_megabytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1024


class ServerTestCase(CliTestCase):
    def start_server(self, *options, **keywords):
        """Returns a Server that must exit with status 0, which under ASan also rules out leaks."""
        server = Server(*options, **keywords)
        self.addCleanup(lambda: self.assertEqual(server.stop()[0], 0, server.output))
        return server

    def assert_http_error(self, response, status, code, message=""):
        """Asserts the HTTP `status`, the error `code`, and that the body contains `message`."""
        self.assertEqual((response.status, response.json["error"]), (status, code), response.body)
        self.assertIn(message, response.json["message"])


def encode_form(fields):
    """Returns the body and the headers of a multipart form."""
    body = b"".join(
        f'--=edge\r\nContent-Disposition: form-data; name="{name}"\r\n\r\n'.encode()
        + (value.encode() if isinstance(value, str) else value)
        + b"\r\n"
        for name, value in fields.items()
    )
    return body + b"--=edge--\r\n", {"Content_Type": 'multipart/form-data; boundary="=edge"'}


def read_body(response):
    """Sets response.body, and response.json if the type is JSON. Returns `response`."""
    response.body = response.read()
    if response.getheader("Content-Type") == "application/json":
        response.json = json.loads(response.body)
    return response


def read_response(connection):
    """Reads one response from the socket `connection`, as read_body() does."""
    response = http.client.HTTPResponse(connection)
    response.begin()
    return read_body(response)
