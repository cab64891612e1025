"""Generates one-page PDFs of one puzzle, with annotations or form fields."""

import subprocess
import tempfile

from boards import generate_puzzles
from book_generator import build_pdf, build_stream, draw_page

((PUZZLE, SOLUTION),) = generate_puzzles(1, seed=9)
GRID_CONTENT = draw_page([("No. 1 DIFFICULT", PUZZLE)])
EMPTY_CELLS = [cell for cell in range(81) if PUZZLE[cell] == "."]


def create_pdf(annotations, objects=(), catalog_keys="", page_keys="", content=GRID_CONTENT):
    """A one-page PDF. Its `objects` are numbered from 6, and its `annotations` follow them."""
    references = " ".join(f"{6 + len(objects) + index} 0 R" for index in range(len(annotations)))
    pdf = build_pdf([content], f"/Annots [{references}] {page_keys}", [*objects, *annotations])
    catalog = f"/Type /Catalog {catalog_keys.replace('ANNOTATIONS', references)}"
    # qpdf rebuilds the cross-reference table, whose offsets the longer catalog invalidates.
    with tempfile.NamedTemporaryFile() as file:
        file.write(pdf.replace(b"/Type /Catalog", catalog.encode()))
        file.flush()
        return subprocess.run(
            ["qpdf", "--no-warn", "--warning-exit-0", file.name, "-"],
            stdout=subprocess.PIPE,
            check=True,
        ).stdout


def create_widget(cell, keys, cell_count=1):
    left, bottom = 31 + 19 * (cell % 9), 522 - 19 * (cell // 9)
    return (
        f"<< /Type /Annot /Subtype /Widget /T (cell{cell}) /F 4 /Q 1 {keys} "
        f"/Rect [{left} {bottom} {left + 19 * cell_count - 2} {bottom + 17}] >>"
    )


def create_form(widgets, needs_appearances=True, **options):
    """Object 6 is an appearance that is opaque and shows no text. The default text is black."""
    return create_pdf(
        widgets,
        [build_stream("/Subtype /Form /BBox [0 0 1 1]", "1 1 0.8 rg 0 0 1 1 re f")],
        f"/AcroForm << /Fields [ANNOTATIONS] /NeedAppearances {str(needs_appearances).lower()} "
        "/DA (/Helv 14 Tf 0 g) /DR << /Font << /Helv 3 0 R >> >> >>",
        **options,
    )


def create_text_fields(values, keys=""):
    return [
        create_widget(cell, f"/FT /Tx /V ({value}) /AP << /N 6 0 R >> {keys}")
        for cell, value in values.items()
    ]
