"""Concurrent workers in batch and serve. `make thread-tests` runs this under ThreadSanitizer."""

import json
from concurrent.futures import ThreadPoolExecutor

from harness import load_sample
from PIL import Image
from server_harness import ServerTestCase

PHOTOS = [load_sample(name) for name in ("newspaper.jpg", "pencil.jpg")] * 2


class Threads(ServerTestCase):
    def test_concurrent_batch_workers_read_every_page(self):
        for name in ("book.pdf", "book.tiff"):
            first_page, *other_pages = (Image.open(path).copy() for path, _ in PHOTOS)
            first_page.save(
                self.directory / name, save_all=True, append_images=other_pages, resolution=200
            )
        photos = [
            self.write_file(f"{index}.jpg", path.read_bytes())
            for index, (path, _) in enumerate(PHOTOS)
        ]
        # The exit status is 1 because the puzzles are repeated.
        self.run_ninesight(
            "batch", "book.pdf", "book.tiff", *photos, "-j", 4, "-o", "out", status=1
        )
        records = map(json.loads, (self.directory / "out/results.jsonl").read_text().splitlines())
        self.assertEqual(
            [record["givens"] for record in records], [label["givens"] for _, label in PHOTOS] * 3
        )

    def test_concurrent_server_workers_read_every_photo(self):
        server = self.start_server()

        def request_givens(photo):
            return server.post("solve", photo[0].read_bytes()).json[0]["givens"]

        with ThreadPoolExecutor(len(PHOTOS)) as clients:
            self.assertEqual(
                list(clients.map(request_givens, PHOTOS * 2)),
                [label["givens"] for _, label in PHOTOS * 2],
            )
