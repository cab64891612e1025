"""PDF output for inputs with annotations, form fields or signatures."""

import subprocess

import numpy as np
from boards import EMPTY_BOARD, format_cell_name
from book_generator import (
    build_stream,
    build_zip,
    check_pdf_structure,
    draw_page,
    encrypt_pdf,
    render_page,
)
from pdf_forms import (
    EMPTY_CELLS,
    GRID_CONTENT,
    PUZZLE,
    SOLUTION,
    create_form,
    create_pdf,
    create_text_fields,
    create_widget,
)
from python_package import requires_shared_library, run_python
from server_harness import ServerTestCase

GRID_RECTANGLE = "[20 360 215 560]"
SIGNATURE_WARNING = "the copy has no digital signature"


def build_board(values):
    return "".join(values.get(cell, ".") for cell in range(81))


def render_pixels(pdf):
    return np.asarray(render_page(pdf, dpi=144).convert("RGB"), np.int16)


def find_blue_pixels(pdf):
    pixels = render_pixels(pdf)
    return pixels[..., 2] - pixels[..., 0] > 100


def dump_objects(path):
    """The PDF's objects as JSON text. It fails if qpdf finds a structural error."""
    check_pdf_structure(path)
    return subprocess.run(
        ["qpdf", "--json=2", "--json-key=qpdf", path], stdout=subprocess.PIPE, text=True, check=True
    ).stdout


class PdfOutputTestCase(ServerTestCase):
    def draw_copy(self, pdf, command="solve", status=0):
        self.run_ninesight(command, self.write_file("in.pdf", pdf), "-o", "out.pdf", status=status)
        return (self.directory / "out.pdf").read_bytes()

    def assert_solution_visible(self, pdf, page_keys=""):
        expected = find_blue_pixels(self.draw_copy(create_pdf([], page_keys=page_keys)))
        actual = find_blue_pixels(self.draw_copy(pdf))
        self.assertGreater(expected.sum(), 1000)
        # Antialiasing and the detected grid's position may differ slightly.
        self.assertGreater((expected & actual).sum(), 0.8 * expected.sum())
        self.assertLess(actual.sum(), 1.5 * expected.sum())


class Annotations(PdfOutputTestCase):
    def test_solution_is_above_an_opaque_stamp_which_is_kept(self):
        appearance = build_stream(
            f"/Subtype /Form /BBox {GRID_RECTANGLE} /Resources << /Font << /F 3 0 R >> >>",
            f"1 g 0 0 420 595 re f 0 g {GRID_CONTENT}",
        )
        stamp = (
            f"<< /Subtype /Stamp /Contents (a comment) /Rect {GRID_RECTANGLE} /AP << /N 6 0 R >> >>"
        )
        for page_keys in "", "/Rotate 90 /CropBox [10 340 240 570]":
            with self.subTest(page_keys):
                self.assert_solution_visible(
                    create_pdf([stamp], [appearance], page_keys=page_keys, content=""), page_keys
                )
                self.assertIn("a comment", dump_objects(self.directory / "out.pdf"))

    def test_solution_is_above_annotations_without_an_appearance_stream(self):
        self.assert_solution_visible(
            create_pdf(
                [
                    create_widget(cell, "/IC [1 1 1] /C [1 1 1]").replace("/Widget", "/Square")
                    for cell in EMPTY_CELLS
                ]
            )
        )

    def test_solution_is_above_widgets_of_every_type(self):
        types = [
            "/FT /Tx",
            "/FT /Tx /AP << /N 6 0 R >>",
            "/FT /Ch /AP << /N 6 0 R >>",
            "/FT /Btn /Ff 65536 /AP << /N 6 0 R >>",
            "/FT /Btn /AS /Off /AP << /N << /Off 6 0 R /Yes 6 0 R >> >>",
        ]
        widgets = [
            create_widget(cell, f"{types[index % len(types)]} /MK << /BG [1 1 0.8] >>")
            for index, cell in enumerate(EMPTY_CELLS)
        ]
        for needs_appearances in False, True:
            with self.subTest(needs_appearances=needs_appearances):
                self.assert_solution_visible(create_form(widgets, needs_appearances))
                pixels = render_pixels((self.directory / "out.pdf").read_bytes())
                for cell in EMPTY_CELLS:
                    self.assertEqual(
                        list(pixels[116 + 38 * (cell // 9), 65 + 38 * (cell % 9)]), [255, 255, 204]
                    )

    def test_links_get_no_overlay(self):
        self.draw_copy(create_pdf([f"<< /Subtype /Link /Border [0 0 0] /Rect {GRID_RECTANGLE} >>"]))
        self.assertNotIn("/Stamp", dump_objects(self.directory / "out.pdf"))


class FormFields(PdfOutputTestCase):
    WRONG_CELL = EMPTY_CELLS[3]
    VALUES = {
        **{cell: SOLUTION[cell] for cell in EMPTY_CELLS[:12]},
        WRONG_CELL: str(int(SOLUTION[WRONG_CELL]) % 9 + 1),
    }

    def assert_values_are_entries(self, content, *arguments, values=VALUES):
        [record] = self.get_records(
            "check", self.write_file("input", content), *arguments, status=1
        )
        self.assertEqual(
            [record[key] for key in ("givens", "entries", "mistakes", "sure")],
            [PUZZLE, build_board(values), [format_cell_name(self.WRONG_CELL)], True],
        )

    def test_values_are_entries_in_any_color_and_size(self):
        for style in "14 Tf 0 g", "11 Tf 0 0 1 rg", "14 Tf 1 g", "4 Tf 0 g":
            with self.subTest(style):
                self.assert_values_are_entries(
                    create_form(create_text_fields(self.VALUES, f"/DA (/Helv {style})"))
                )

    def test_values_are_entries_in_rotated_archived_and_encrypted_forms(self):
        widgets = create_text_fields(self.VALUES)
        for degrees in 90, 180, 270:
            with self.subTest(degrees):
                self.assert_values_are_entries(
                    create_form(widgets, page_keys=f"/Rotate {degrees} /CropBox [10 340 240 570]")
                )
        form = create_form(widgets)
        self.assert_values_are_entries(build_zip({"form.pdf": form}))
        self.assert_values_are_entries(
            encrypt_pdf(self.write_file("form.pdf", form), "secret"), "--password", "secret"
        )

    def test_a_completed_form_is_not_a_printed_answer(self):
        values = {cell: SOLUTION[cell] for cell in EMPTY_CELLS} | self.VALUES
        self.assert_values_are_entries(create_form(create_text_fields(values)), values=values)

    def test_choice_comb_candidate_and_hidden_fields(self):
        comb_cell = next(cell for cell in EMPTY_CELLS if cell % 9 < 8 and cell + 1 in EMPTY_CELLS)
        choice_cell, notes_cell, hidden_cell = EMPTY_CELLS[-3:]
        [record] = self.get_records(
            "read",
            self.write_file(
                "in.pdf",
                create_form(
                    [
                        create_widget(
                            comb_cell,
                            f"/FT /Tx /Ff {1 << 24} /MaxLen 2 "
                            f"/V ({SOLUTION[comb_cell : comb_cell + 2]})",
                            cell_count=2,
                        ),
                        create_widget(
                            choice_cell, f"/FT /Ch /V (0) /Opt [[(0) ({SOLUTION[choice_cell]})]]"
                        ),
                        create_widget(notes_cell, "/FT /Tx /V (1 27) /DA (/Helv 6 Tf 0 g)"),
                        create_widget(hidden_cell, "/FT /Tx /V (5)").replace("/F 4", "/F 2"),
                    ]
                ),
            ),
        )
        entries = {cell: SOLUTION[cell] for cell in (comb_cell, comb_cell + 1, choice_cell)}
        self.assertEqual(
            [record[key] for key in ("givens", "entries", "notes")],
            [PUZZLE, build_board(entries), {format_cell_name(notes_cell): [1, 2, 7]}],
        )

    def test_givens_may_be_fields_in_a_blank_grid(self):
        givens = {cell: digit for cell, digit in enumerate(PUZZLE) if digit != "."}
        content = draw_page([("No. 1", EMPTY_BOARD)])
        self.assert_values_are_entries(
            create_form(
                create_text_fields(givens, "/Ff 1") + create_text_fields(self.VALUES),
                content=content,
            )
        )
        template = self.write_file(
            "in.pdf", create_form(create_text_fields(givens), content=content)
        )
        self.assertEqual(self.get_records("solve", template)[0]["solution"], SOLUTION)

    def test_marked_copy_shows_values_whose_appearances_are_stale(self):
        widgets = create_text_fields(self.VALUES, "/DA (/Helv 14 Tf 1 0 1 rg) /MK << /BG [1] >>")

        def find_magenta_pixels(pdf):
            pixels = render_pixels(pdf)
            return pixels[..., [0, 2]].min(axis=2) - pixels[..., 1] > 200

        expected = find_magenta_pixels(create_form(widgets))
        self.assertGreater(expected.sum(), 300)
        for needs_appearances in True, False:
            with self.subTest(needs_appearances=needs_appearances):
                copy = self.draw_copy(create_form(widgets, needs_appearances), "check", status=1)
                self.assertGreater(
                    (find_magenta_pixels(copy) & expected).sum(), 0.9 * expected.sum()
                )


class Signatures(PdfOutputTestCase):
    SIGNATURE = "<< /Type /Sig /Filter /Adobe.PPKLite /ByteRange [0 1 2 3] /Contents <00> >>"

    def create_signed_pdf(self):
        """Has a certification signature with a widget, a nested one without, and an empty field."""
        return create_pdf(
            [
                "<< /Subtype /Widget /FT /Sig /T (signed) /V 6 0 R /Rect [300 20 400 50] >>",
                "<< /Subtype /Widget /FT /Sig /T (unsigned) /Rect [200 20 290 50] >>",
            ],
            [
                self.SIGNATURE,
                "<< /T (parent) /FT /Sig /Kids [8 0 R] >>",
                f"<< /T (nested) /Parent 7 0 R /V {self.SIGNATURE} >>",
            ],
            "/AcroForm << /Fields [7 0 R ANNOTATIONS] /SigFlags 3 >> /Perms << /DocMDP 6 0 R >>",
        )

    def assert_unsigned(self, path):
        objects = dump_objects(path)
        for key in "/ByteRange", "/SigFlags", "/Perms", "u:signed":
            self.assertNotIn(key, objects)
        self.assertIn("u:unsigned", objects)

    def test_command_line_warns_only_if_a_signature_is_removed(self):
        self.write_file("in.pdf", self.create_signed_pdf())
        self.assertIn(
            SIGNATURE_WARNING, self.run_ninesight("solve", "in.pdf", "-o", "out.pdf").stderr
        )
        self.assert_unsigned(self.directory / "out.pdf")
        self.assertEqual(self.run_ninesight("solve", "in.pdf", "-o", "out.png").stderr, "")
        self.write_file("plain.pdf", create_pdf([]))
        self.assertEqual(self.run_ninesight("solve", "plain.pdf", "-o", "out.pdf").stderr, "")

    def test_batch_warns(self):
        self.write_file("in.pdf", self.create_signed_pdf())
        self.assertIn(SIGNATURE_WARNING, self.run_ninesight("batch", "in.pdf", "-o", "out").stderr)
        self.assert_unsigned(self.directory / "out/solved/in.pdf")

    def test_server_sets_a_header(self):
        server = self.start_server()
        response = server.post("book", self.create_signed_pdf())
        self.assertRegex(
            response.getheader("Ninesight-Warning", ""), f"^{SIGNATURE_WARNING}.*original$"
        )
        self.assert_unsigned(self.write_file("out.pdf", response.body))
        self.assertIsNone(server.post("book", create_pdf([])).getheader("Ninesight-Warning"))

    @requires_shared_library
    def test_python_warns(self):
        self.write_file("in.pdf", self.create_signed_pdf())
        [message] = run_python(
            """
            import json, pathlib, warnings
            import ninesight
            with warnings.catch_warnings(record=True) as caught:
                pathlib.Path("out.pdf").write_bytes(ninesight.draw("in.pdf", output="pdf"))
                ninesight.draw("in.pdf")
            print(json.dumps([str(warning.message) for warning in caught]))
            """,
            self.directory,
        )
        self.assertIn(SIGNATURE_WARNING, message)
        self.assert_unsigned(self.directory / "out.pdf")
