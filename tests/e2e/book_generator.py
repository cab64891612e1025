"""Generates test books as PDF, TIFF, ZIP and image files. Lengths are in PDF points."""

import functools
import io
import subprocess
import zipfile

from PIL import Image

PAGE_WIDTH, PAGE_HEIGHT = 420, 595
DEFAULT_CELL_SIZE = 19
DEFAULT_POSITIONS = [(30, 540), (220, 540), (30, 300), (220, 300)]  # of the top left corners
# A page key that crops the page to the first grid.
FIRST_GRID_CROP_BOX = "/CropBox [0 340 240 570]"
FIRST_EXTRA_OBJECT = 6


def _draw_text(x, y, size, text, font="F"):
    return f"BT /{font} {size} Tf {x} {y} Td ({text}) Tj ET"


def _draw_grid(left, top, cell_size, board):
    side = 9 * cell_size
    for i in range(10):
        x, y = left + i * cell_size, top - i * cell_size
        line_width = (0.5 if i % 3 else 1.6) * cell_size / DEFAULT_CELL_SIZE
        yield f"{line_width:.2f} w {x} {top} m {x} {top - side} l S"
        yield f"{left} {y} m {left + side} {y} l S"
    for cell, digit in enumerate(board):
        if digit != ".":
            x, y = left + (cell % 9 + 0.295) * cell_size, top - (cell // 9 + 0.763) * cell_size
            yield _draw_text(round(x, 2), round(y, 2), round(cell_size * 0.737, 2), digit)


def _draw_caption(left, top, side, caption, style, font, size):
    """Text after a tab in `caption` is a label, which is aligned with the grid's right edge."""
    text, _, label = caption.partition("\t")
    width, height = 0.56 * size * len(text), 1.6 * size
    x, y = {
        "below": (left, top - side - 1.5 * size),
        "left": (left - width - size / 2, top - size),
        "right": (left + side + size / 2, top - side / 2),
        "centre": (left + (side - width) / 2, top + size),
    }.get(style, (left, top + 0.7 * size))
    if style in ("bar", "tab", "gray"):
        length = width + size if style == "tab" else side
        yield f"{0.55 * (style == 'gray')} g {left} {top} {length} {height} re f"
        yield "0 g" if style == "gray" else "1 g"
        x, y = left + size / 2, top + 0.45 * size
    if style == "disc":
        x, y = left + size - width / 2, top + size
        yield f"q 1 J {2 * size} w {left + size} {y + 0.36 * size} m"
        yield f"{left + size} {y + 0.36 * size} l S Q 1 g"
    yield _draw_text(x, y, size, text, font)
    if label:
        label_x = left + side - size * (0.62 * len(label) + 0.5)
        label_y = y if style in ("above", "bar", "gray") else top - side - 1.5 * size
        yield _draw_text(label_x, label_y, size, label, font)
    yield "0 g"


def draw_page(
    grids,
    style="above",
    positions=DEFAULT_POSITIONS,
    cell_size=DEFAULT_CELL_SIZE,
    font="F",
    font_size=10,
):
    """Returns the content stream that draws `grids`, a list of (caption, board).

    `style`, `font` and `font_size` apply to the captions. The fonts are F (Helvetica), B (bold),
    T (Times italic) and M (monospace).
    """
    lines = ["2 J"]
    for (left, top), (caption, board) in zip(positions, grids):
        lines += _draw_caption(left, top, 9 * cell_size, caption, style, font, font_size)
        lines += _draw_grid(left, top, cell_size, board)
    return "\n".join(lines)


def build_stream(keys, content):
    return f"<< {keys} /Length {len(content)} >>\nstream\n{content}\nendstream"


def build_pdf(contents, page_keys="", extra_objects=()):
    """Returns a PDF with one bookmark, and a page for each content stream in `contents`.

    None gives a corrupt page. `page_keys` is added to each page's dictionary. `extra_objects`
    are numbered from FIRST_EXTRA_OBJECT.
    """
    first_page = FIRST_EXTRA_OBJECT + len(extra_objects)
    kids = " ".join(f"{first_page + 2 * i} 0 R" for i in range(len(contents)))
    fonts = " ".join(
        f"/{key} << /Type /Font /Subtype /Type1 /BaseFont /{name} >>"
        for key, name in [("B", "Helvetica-Bold"), ("T", "Times-Italic"), ("M", "Courier")]
    )
    objects = [
        "<< /Type /Catalog /Pages 2 0 R /Outlines 4 0 R >>",
        f"<< /Type /Pages /Count {len(contents)} /Kids [{kids}]"
        f" /MediaBox [0 0 {PAGE_WIDTH} {PAGE_HEIGHT}]"
        f" /Resources << /Font << /F 3 0 R {fonts} >> >> >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
        "<< /Type /Outlines /First 5 0 R /Last 5 0 R /Count 1 >>",
        f"<< /Title (First puzzles) /Parent 4 0 R /Dest [{first_page} 0 R /Fit] >>",
        *extra_objects,
    ]
    corrupt_stream = build_stream("/Filter /FlateDecode", "x\x01 ruined")
    for content in contents:
        objects += [
            f"<< /Type /Page /Parent 2 0 R /Contents {len(objects) + 2} 0 R {page_keys} >>",
            corrupt_stream if content is None else build_stream("", content),
        ]
    parts, xref_rows = ["%PDF-1.3\n"], ["0000000000 65535 f \n"]
    offset = len(parts[0])
    for number, body in enumerate(objects, 1):
        xref_rows.append(f"{offset:010} 00000 n \n")
        parts.append(f"{number} 0 obj\n{body}\nendobj\n")
        offset += len(parts[-1])
    trailer = f"trailer\n<< /Size {len(xref_rows)} /Root 1 0 R >>\nstartxref\n{offset}\n%%EOF\n"
    return "".join([*parts, f"xref\n0 {len(xref_rows)}\n", *xref_rows, trailer]).encode()


def build_pdf_book(pages, page_keys="", **layout):
    """Returns a PDF of `pages`, each a list of (caption, board) or None for a corrupt page.

    `layout` goes to draw_page(). Each content stream ends with a changed color and matrix, as
    those of some PDF writers do.
    """
    contents = [
        None if page is None else f"{draw_page(page, **layout)}\n1 G 3 0 0 3 50 50 cm"
        for page in pages
    ]
    return build_pdf(contents, page_keys)


def build_tiff_book(pages, dpi=200, **layout):
    """Returns the pages of build_pdf_book() as a bilevel TIFF."""
    pdf = build_pdf_book(pages, **layout)
    scans = [
        render_page(pdf, index + 1, dpi).convert("1", dither=Image.Dither.NONE)
        for index in range(len(pages))
    ]
    return encode_image(
        scans[0],
        "TIFF",
        save_all=True,
        append_images=scans[1:],
        compression="group4",
        dpi=(dpi, dpi),
    )


@functools.cache
def build_scan(board, image_format="PNG"):
    """Returns an image file with one grid and no caption."""
    return encode_image(
        render_page(build_pdf_book([[("", board)]], FIRST_GRID_CROP_BOX)), image_format
    )


def build_blank_image():
    """Returns a white PNG file."""
    return encode_image(Image.new("L", (300, 300), 255), "PNG")


def build_zip(files):
    """Returns a ZIP of `files`, which maps names to contents, in order. PDFs are not compressed."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            method = zipfile.ZIP_STORED if name.endswith(".pdf") else zipfile.ZIP_DEFLATED
            archive.writestr(name, content, method)
    return buffer.getvalue()


def encrypt_pdf(path, password, cipher=("256",)):
    """Returns the PDF at `path`, encrypted with the user `password` and the owner's "owner"."""
    command = ["qpdf", "--encrypt", password, "owner", *cipher, "--", path, "-"]
    return subprocess.run(command, capture_output=True, check=True).stdout


def check_pdf_structure(path):
    """Raises CalledProcessError if qpdf finds a structural error in the PDF at `path`."""
    subprocess.run(["qpdf", "--check", path], capture_output=True, check=True)


def render_page(pdf, page=1, dpi=150):
    """Returns the crop box of the 1-based `page` as an RGB image."""
    command = ["pdftoppm", "-cropbox", "-r", str(dpi), "-f", str(page), "-l", str(page), "-"]
    process = subprocess.run(command, input=pdf, capture_output=True, check=True)
    return Image.open(io.BytesIO(process.stdout))


def encode_image(image, image_format, **options):
    buffer = io.BytesIO()
    image.save(buffer, image_format, **options)
    return buffer.getvalue()
