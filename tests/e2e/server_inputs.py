"""Request bodies that the server tests share."""

import functools
import io

from book_generator import encode_image
from harness import SAMPLES, load_sample_labels
from PIL import Image

PHOTO = (SAMPLES / "newspaper.jpg").read_bytes()
PUZZLE = load_sample_labels()["newspaper.jpg"]["givens"]


@functools.cache
def build_photo_book(file_format):
    """Returns a PDF or TIFF with three pages: PHOTO, a blank page, and PHOTO again."""
    photo = Image.open(io.BytesIO(PHOTO))
    return encode_image(
        photo,
        file_format,
        save_all=True,
        resolution=150,
        append_images=[Image.new("RGB", (600, 600), "white"), photo.copy()],
    )
