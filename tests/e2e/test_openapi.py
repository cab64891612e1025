"""The server's routes, parameters and responses match /openapi.json."""

import json
import re
from pathlib import Path
from urllib.parse import urlencode

import yaml
from book_generator import build_pdf_book
from harness import ROOT
from jsonschema import Draft4Validator
from record_requests import PUZZLE, REQUESTS
from server_harness import ServerTestCase, encode_form

OPENAPI_SCHEMA_PATH = Path("/usr/share/openapi-specification/schemas/v3.0/schema.yaml")


def to_strict_schema(node, document):
    """Converts `node` to JSON Schema that has no references and forbids unlisted fields."""
    if isinstance(node, list):
        return [to_strict_schema(item, document) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        _, _, section, name = node["$ref"].split("/")
        return to_strict_schema(document["components"][section][name], document)
    node = {key: to_strict_schema(value, document) for key, value in node.items()}
    if node.get("nullable"):
        node["type"] = [node["type"], "null"]
    return {"additionalProperties": False, **node} if "properties" in node else node


def list_test_values(schema):
    """Returns a list of valid values for `schema`, and a list of invalid ones."""
    if "enum" in schema:
        return schema["enum"], ["other"]
    if schema["type"] == "boolean":
        return ["true", "false"], ["other"]
    if schema["type"] == "string":
        return [schema.get("example") or schema["default"]], []
    limits = [
        (schema[key], step) for key, step in (("minimum", -1), ("maximum", 1)) if key in schema
    ]
    return [limit for limit, _ in limits], [limit + step for limit, step in limits]


class OpenApiDocument(ServerTestCase):
    def setUp(self):
        super().setUp()
        self.server = self.start_server()
        self.document = self.server.request("GET", "/openapi.json").json
        self.paths = to_strict_schema(self.document["paths"], self.document)
        self.routes = {
            path.removeprefix("/api/v1/"): item["post"]
            for path, item in self.paths.items()
            if "post" in item
        }

    def assert_matches_document(self, operation, response, status=200):
        self.assertEqual(response.status, status, response.body[:300])
        response_spec = operation["responses"].get(str(status)) or operation["responses"]["default"]
        for header in response_spec.get("headers", ()):
            self.assertTrue(response.getheader(header))
        content_type = response.getheader("Content-Type")
        validator = Draft4Validator(response_spec["content"][content_type]["schema"])
        if content_type.endswith("json"):
            for text in response.body.splitlines() if "ndjson" in content_type else [response.body]:
                validator.validate(json.loads(text))

    def test_the_document_is_valid_and_lists_every_route(self):
        Draft4Validator(yaml.safe_load(OPENAPI_SCHEMA_PATH.read_text())).validate(self.document)
        source = (ROOT / "src/apps/server/routes.c").read_text()
        self.assertCountEqual(self.routes, re.findall(r'"/api/v1/(\w+)"', source))
        for path in self.paths.keys() - {f"/api/v1/{route}" for route in self.routes}:
            self.assert_matches_document(self.paths[path]["get"], self.server.request("GET", path))

    def test_each_route_accepts_only_its_documented_parameters_and_values(self):
        """Parameters are validated before the body, so an "empty" error shows that they passed."""
        source = (ROOT / "src/apps/server/routes.c").read_text()
        string_literals = set(re.findall(r'"([a-z_-]+)"', source))
        for route, operation in self.routes.items():
            schemas = {
                parameter["name"]: parameter["schema"]
                for parameter in operation["parameters"]
                if parameter["in"] == "query"
            }
            for name in string_literals | schemas.keys():
                valid_values, invalid_values = (
                    list_test_values(schemas[name]) if name in schemas else ([], ["1"])
                )
                for value in valid_values + invalid_values:
                    response = self.server.post(f"{route}?{urlencode({name: value})}", b"")
                    cause = (
                        "empty"
                        if value in valid_values
                        else "must"
                        if name in schemas
                        else "has no"
                    )
                    self.assertIn(cause, response.json["message"], (route, name, value))

    def test_successes_and_errors_match_the_document(self):
        blank_pdf = build_pdf_book([[]])
        for route, operation in self.routes.items():
            with self.subTest(route):
                content = blank_pdf if route in ("page", "book") else PUZZLE.encode()
                for content_type in operation["requestBody"]["content"]:
                    body, headers = (
                        encode_form({"file": content})
                        if "form" in content_type
                        else (content, {"Content_Type": content_type})
                    )
                    self.assert_matches_document(
                        operation, self.server.post(route, body, **headers)
                    )
                self.assert_matches_document(
                    operation, self.server.post(route, bytes(range(256))), 415
                )
                self.assert_matches_document(operation, self.server.post(route, b""), 400)

    def test_every_record_field_matches_the_document(self):
        for route, content, options in REQUESTS:
            query = urlencode({name: str(value).lower() for name, value in options.items()})
            with self.subTest(route=route, query=query):
                self.assert_matches_document(
                    self.routes[route],
                    self.server.post(f"{route}?{query}", content, Accept="application/x-ndjson"),
                )
