"""The shipped weights are the ones that their training stages wrote."""

import hashlib
import json
import unittest

from harness import ROOT

WEIGHTS = ROOT / "models/weights"


class Manifest(unittest.TestCase):
    def test_weights_have_the_checksums_of_full_runs(self):
        manifest = json.loads((WEIGHTS / "manifest.json").read_text())
        self.assertEqual({entry["fraction"] for entry in manifest.values()}, {1})
        expected = {
            name: checksum
            for entry in manifest.values()
            for name, checksum in entry["weights"].items()
        }
        self.assertTrue(expected)
        actual = {
            name: hashlib.sha256((WEIGHTS / name).read_bytes()).hexdigest() for name in expected
        }
        self.assertEqual(actual, expected)
