"""The routes, parameters, statuses and error codes of each release's server are unchanged."""
from urllib.parse import quote

from harness import parse_json_lines
from probe_values import CAGE_FIXES, FIXES, PUZZLE, READ_COMMANDS
from record_facts import describe_record, detect_file_type, summarize_record
from released import INPUT_DIRECTORY, LATEST_VERSION, ReleaseCase, get_versions_through
from server_harness import Server, encode_form, read_response

LOCKED_HEADERS = ("Content-Type", "Ninesight-Pages", "Allow", "WWW-Authenticate",
                  "Access-Control-Allow-Origin")
PASSWORD_HEADER = {"Ninesight_Password": "s%65cret"}
ALLOWED_ORIGIN = "http://localhost:5173"


def describe_response(response, describe=summarize_record):
    facts = {"status": response.status, "waits": bool(response.getheader("Retry-After")),
             **{name: response.getheader(name) for name in LOCKED_HEADERS
                if response.getheader(name)}}
    if response.status != 200:
        return {**facts, "error": describe_record(response.json)}
    if "ndjson" in facts["Content-Type"]:
        records = parse_json_lines(response.body.decode())
        return {**facts, "records": list(map(describe, records))}
    if "json" in facts["Content-Type"]:
        return {**facts, "records": list(map(describe, response.json))}
    return {**facts, "body": detect_file_type(response.body)}


def probe_upload(server, route, name, describe=summarize_record, **headers):
    """Posts the input `name` to `route`, and returns the probe's key and its facts."""
    response = server.post(route, (INPUT_DIRECTORY / name).read_bytes(), **headers)
    return " ".join(["POST", route, name, *headers]), describe_response(response, describe)


def probe_routes_1_0_0(server):
    for route in READ_COMMANDS:
        yield probe_upload(server, route, "one.txt", describe_record)
        yield probe_upload(server, f"{route}?page=2&grid=2&fix={FIXES}", "locked.pdf",
                           **PASSWORD_HEADER)
    for name in ("picture.png", "blank.png", "faults.txt"):
        yield probe_upload(server, "solve", name, describe_record)
    yield probe_upload(server, "solve", "scan.tif", Accept="application/x-ndjson")
    for route, name in (
            *((f"picture?style={style}", "one.txt")
              for style in ("solution", "check", "reveal", "conflicts", "no-such-style")),
            ("picture", "picture.png"), ("picture?clean=true", "picture.png"),
            (f"picture?page=2&grid=2&fix={FIXES}", "book.pdf"), ("picture", "blank.png"),
            ("page", "scan.tif"), ("page?page=2", "book.pdf"), ("book", "book.pdf"),
            ("book", "scan.tif"), ("solve", "locked.pdf"), ("solve?page=0", "one.txt"),
            ("solve?page=9", "scan.tif"), ("solve?grid=9", "picture.png"),
            ("solve?fix=r0c0=x", "one.txt"), ("no-such-route", "one.txt")):
        yield probe_upload(server, route, name)
    yield probe_upload(server, "book", "locked.pdf", **PASSWORD_HEADER)
    yield probe_upload(server, "solve", "one.txt", Host="other.example")
    yield probe_upload(server, "solve", "one.txt", Origin="http://other.example")
    for path in ("/", "/healthz", "/api/v1/solve"):
        yield f"GET {path}", describe_response(server.request("GET", path))
    yield "an empty body", describe_response(server.post("solve", b""))
    yield "a body of no known type", describe_response(server.post("solve", bytes(range(256))))
    with server.begin_upload(1 << 40) as upload:
        yield "a terabyte", describe_response(read_response(upload))


def probe_token(server):
    yield "no token", describe_response(server.post("solve", PUZZLE))
    yield "the token", describe_response(
        server.post("solve", PUZZLE, Authorization=f"Bearer {server.token}"))
    yield "GET /healthz without the token", describe_response(server.request("GET", "/healthz"))


def probe_full_queue(server):
    with server.begin_upload(81) as first, server.begin_upload(81) as second:
        first.recv(100), second.recv(100)
        yield "a full queue", describe_response(server.post("solve", PUZZLE))


def probe_routes_1_1_0(server):
    corrections = f"corrections={quote('page 1, grid 1: r1c1=6')}"
    for route, name in (
            (f"solve?fix={CAGE_FIXES}", "killer.json"), ("solve?any_size=true", "six.json"),
            ("solve", "six.json"),
            ("solve?count=5&source=named", "one.txt"), ("hint?skip=1&candidates=true", "one.txt"),
            (f"solve?page=1&captions=true&{corrections}", "book.pdf")):
        yield probe_upload(server, route, name, describe_record)
    for route, name in (
            ("solve", "samurai.json"), ("solve?rules=diagonal", "one.txt"),
            ("solve?findings=true", "conflict.txt"), ("picture", "six.json"),
            ("picture?style=hint&level=2&skip=1&candidates=true", "one.txt"),
            (f"book?style=check&source=named&{corrections}", "pages.zip"),
            ("book?clean=true&per-page=1&paper=letter", "killer.json"),
            ("solve?no-such-parameter=1", "one.txt")):
        yield probe_upload(server, route, name)
    yield probe_upload(server, "solve", "jigsaw.json", Origin=ALLOWED_ORIGIN)
    body, headers = encode_form({"file": (INPUT_DIRECTORY / "locked.pdf").read_bytes(),
                                 "password": "secret", "page": "2", "grid": "", "submit": "Send"})
    yield "a multipart form", describe_response(server.post("solve", body, **headers))
    paths = server.request("GET", "/openapi.json").json["paths"]
    yield "GET /openapi.json", dict.fromkeys(paths, "listed")


# For each release: the options of a server, and the probes to run against it.
ADDED_PROBES = {
    "1.0.0": {"-j 2": probe_routes_1_0_0, "--lan --host 127.0.0.1": probe_token,
              "--jobs 1 --queue 1 --timeout 60": probe_full_queue},
    "1.1.0": {f"--allow-origin {ALLOWED_ORIGIN}": probe_routes_1_1_0},
}


def collect_http_facts(version):
    facts = {}
    for earlier in get_versions_through(version):
        for options, run_probes in ADDED_PROBES[earlier].items():
            server = Server(*options.split())
            try:
                facts.update(run_probes(server))
            finally:
                facts[f"serve {options}"] = {"exit status": server.stop()[0]}
    return facts


class Http(ReleaseCase):
    def test_routes_are_compatible(self):
        self.assert_facts_compatible("http", collect_http_facts(LATEST_VERSION))
