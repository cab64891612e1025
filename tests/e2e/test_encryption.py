"""Encrypted inputs: how passwords are passed, and which outputs are encrypted."""

import ctypes
import json
import shutil
import subprocess
import urllib.parse

from boards import generate_puzzles
from book_generator import build_pdf, build_pdf_book, build_scan, build_zip, draw_page, encrypt_pdf
from python_package import LIBRARY_PATH, ninesight, requires_shared_library
from server_harness import ServerTestCase

PUZZLES, SOLUTIONS = zip(*generate_puzzles(2, seed=18))
PASSWORD = "s3cret pä$$"
# The arguments of qpdf for AES-128, whose key derivation is much faster than that of AES-256.
AES_128 = ("128", "--use-aes=y")


class EncryptionTestCase(ServerTestCase):
    def setUp(self):
        super().setUp()
        self.disable_ocr()

    def make_pdf(self, password=PASSWORD, cipher=("256",), index=0):
        """Returns a one-page PDF of PUZZLES[index], unencrypted if `password` is None."""
        plain = build_pdf_book([[("No. 1", PUZZLES[index])]])
        if password is None:
            return plain
        return encrypt_pdf(self.write_file("plain.tmp", plain), password, cipher)

    def make_encrypted_zip(self, password=PASSWORD):
        self.write_file("scan.png", build_scan(PUZZLES[0]))
        subprocess.run(
            ["zip", "-qm", "-P", password, "tmp.zip", "scan.png"], cwd=self.directory, check=True
        )
        content = (self.directory / "tmp.zip").read_bytes()
        (self.directory / "tmp.zip").unlink()
        return content

    def make_protected_inputs(self):
        """Returns inputs that require PASSWORD, by name. Page 1 of each has PUZZLES[0]."""
        return {
            "locked.pdf": self.make_pdf(),
            "encrypted.zip": self.make_encrypted_zip(),
            "mixed.zip": build_zip(
                {
                    "a.pdf": self.make_pdf(None),
                    "b.pdf": self.make_pdf(cipher=AES_128, index=1),
                    "c.pdf": self.make_pdf("", AES_128),
                }
            ),
        }

    def assert_encrypted(self, name, password=PASSWORD):
        """Asserts that the PDF needs exactly `password`, and returns qpdf's encryption report."""
        path = self.directory / name
        # qpdf exits with 0 if a password is required, and with 3 if the empty one opens the file.
        self.assertEqual(
            subprocess.run(["qpdf", "--requires-password", path]).returncode,
            0 if password else 3,
            name,
        )
        command = ["qpdf", f"--password={password}", path]
        subprocess.run([*command, "--check"], check=True, capture_output=True)
        report = subprocess.check_output([*command, "--json", "--json-key=encrypt"])
        return json.loads(report)["encrypt"]

    def assert_unencrypted(self, name):
        self.assertEqual(
            subprocess.run(["qpdf", "--is-encrypted", self.directory / name]).returncode, 2, name
        )
        self.assertTrue((self.directory / name).read_bytes().startswith(b"%PDF-"))

    def read_first_page(self, name):
        process = self.run_ninesight("read", name, "--page", 1, "--password", PASSWORD)
        return process.stdout.split()[0]


class ChildProcesses(EncryptionTestCase):
    def test_no_password_is_in_the_arguments_or_environment_of_a_child(self):
        programs = ["pdfinfo", "pdfimages", "pdftoppm", "pdftotext"]
        for program in programs:
            environment = self.mock_program(
                program,
                f"""
                {{ echo "$@"; env; }} >> '{self.directory}/{program}.log'
                exec {shutil.which(program)} "$@"
                """,
            )
        # pdfimages is not run for a page that is gray.
        plain = build_pdf(["0 0 1 RG " + draw_page([("No. 1", PUZZLES[0])])])
        self.write_file("book.pdf", encrypt_pdf(self.write_file("plain.tmp", plain), PASSWORD))
        environment |= {"NINESIGHT_PASSWORD": PASSWORD, "NINESIGHT_PASSWORD_HINT": "inherited"}
        self.run_ninesight(
            "batch", "book.pdf", "-o", "out", "--password", PASSWORD, env=environment
        )
        self.assertIn(SOLUTIONS[0], (self.directory / "out/results.csv").read_text())
        for program in programs:
            log = (self.directory / f"{program}.log").read_text()
            self.assertIn("NINESIGHT_PASSWORD_HINT=inherited", log)
            self.assertNotIn("s3cret", log)


class PasswordSources(EncryptionTestCase):
    def setUp(self):
        super().setUp()
        self.write_file("book.pdf", self.make_pdf())

    def assert_opens(self, *arguments, **options):
        self.assertEqual(
            self.run_ninesight("read", "book.pdf", *arguments, **options).stdout.strip(), PUZZLES[0]
        )

    def test_the_first_line_of_the_file_is_the_password(self):
        for template in ["{}", "{}\n", "\ufeff{}\r\n", "{}\n\nsecond line\n"]:
            with self.subTest(template):
                self.assert_opens(
                    "--password-file", self.write_file("key", template.format(PASSWORD))
                )
        self.assert_opens("--password-file", "-", stdin=f"{PASSWORD}\n")
        self.write_file("book.pdf", self.make_pdf(" spaces "))
        self.assert_opens("--password-file", self.write_file("key", " spaces \n"))

    def test_options_override_the_environment(self):
        self.assert_opens(env={"NINESIGHT_PASSWORD": PASSWORD})
        wrong_environment = {"NINESIGHT_PASSWORD": "wrong"}
        self.assert_opens("--password", PASSWORD, env=wrong_environment)
        self.assert_opens(
            "--password-file", self.write_file("key", PASSWORD), env=wrong_environment
        )
        process = self.run_ninesight("read", "book.pdf", env=wrong_environment, status=4)
        self.assertIn("password is wrong", process.stderr)

    def test_an_unusable_file_is_named_with_the_cause(self):
        self.write_file("empty", "\n")
        self.write_file("utf16", PASSWORD.encode("utf-16"))
        self.write_file("long", "x" * 1025)
        for name, cause in [
            ("missing", "No such file"),
            (".", "Is a directory"),
            ("empty", "is empty"),
            ("utf16", "UTF-8"),
            ("long", "1024 bytes"),
        ]:
            process = self.run_ninesight("read", "book.pdf", "--password-file", name, status=4)
            self.assertRegex(process.stderr, f"^ninesight: {name}: .*{cause}")

    def test_conflicting_options_are_usage_errors(self):
        for arguments, cause in [
            (["book.pdf", "--password", "x"], "cannot be combined"),
            (["-"], "standard input cannot be both"),
        ]:
            process = self.run_ninesight("read", *arguments, "--password-file", "-", status=2)
            self.assertIn(cause, process.stderr)


class SingleOutputs(EncryptionTestCase):
    def solve_to_pdf(self, content, *arguments, password=PASSWORD):
        self.run_ninesight(
            "solve",
            self.write_file("input", content),
            "-o",
            "out.pdf",
            *arguments,
            env={"NINESIGHT_PASSWORD": password},
        )

    def test_solved_copies_and_booklets_require_the_password(self):
        for name, content in self.make_protected_inputs().items():
            for arguments, expected in [((), SOLUTIONS[0]), (("--clean",), PUZZLES[0])]:
                with self.subTest(name=name, arguments=arguments):
                    self.solve_to_pdf(content, *arguments)
                    self.assert_encrypted("out.pdf")
                    self.assertEqual(self.read_first_page("out.pdf"), expected)

    def test_an_unneeded_password_encrypts_nothing(self):
        for arguments in [(), ("--clean",)]:
            self.solve_to_pdf(build_zip({"a.pdf": self.make_pdf(None)}), *arguments)
            self.assert_unencrypted("out.pdf")

    def test_restrictions_are_kept(self):
        cipher = ["256", "--print=low", "--extract=n", "--form=n"]
        for password in ["", PASSWORD]:
            restricted = self.make_pdf(password, cipher)
            expected = self.assert_encrypted(self.write_file("in.pdf", restricted), password)
            for content, arguments in [
                (restricted, ["--clean"]),
                (build_zip({"a.pdf": restricted}), []),
            ]:
                with self.subTest(password=password, arguments=arguments):
                    self.solve_to_pdf(content, *arguments)
                    report = self.assert_encrypted("out.pdf", password)
                    self.assertEqual(report["capabilities"], expected["capabilities"])
                    self.assertFalse(report["ownerpasswordmatched"])

    def test_a_password_longer_than_the_pdf_limit_opens_the_output(self):
        password = "long" * 50
        self.solve_to_pdf(self.make_encrypted_zip(password), password=password)
        self.assertTrue(self.assert_encrypted("out.pdf", password)["ownerpasswordmatched"])

    def test_http_books_are_encrypted(self):
        server = self.start_server()
        for name, content in self.make_protected_inputs().items():
            for route in ["book", "book?clean=true"]:
                with self.subTest(name=name, route=route):
                    response = server.post(
                        route, content, Ninesight_Password=urllib.parse.quote(PASSWORD)
                    )
                    self.assertEqual(response.status, 200)
                    self.assert_encrypted(self.write_file("out.pdf", response.body))

    @requires_shared_library
    def test_python_drawings_are_encrypted(self):
        for options in [{}, {"clean": True}, {"style": "plain"}]:
            with self.subTest(options):
                pdf = ninesight.draw(
                    self.make_encrypted_zip(), output="pdf", password=PASSWORD, **options
                )
                self.assert_encrypted(self.write_file("out.pdf", pdf))

    @requires_shared_library
    def test_c_drawings_use_the_password_that_opened_the_input(self):
        library = ctypes.CDLL(LIBRARY_PATH)
        library.nine_reader_new.restype = ctypes.c_void_p
        reader = ctypes.c_void_p(library.nine_reader_new())
        self.addCleanup(library.nine_reader_free, reader)
        library.nine_set_password(reader, PASSWORD.encode())
        path = self.write_file("in.pdf", self.make_pdf())
        self.assertEqual(library.nine_open_file(reader, bytes(path)), 0)
        library.nine_set_password(reader, None)
        self.assertEqual(library.nine_read_page(reader, 1, ctypes.byref(ctypes.c_void_p())), 0)
        for is_clean in [0, 1]:
            options = (ctypes.c_int * 16)(0, 0, 0, is_clean)  # nine_draw_options
            self.assertEqual(
                library.nine_draw_file(reader, options, bytes(self.directory / "out.pdf")), 0
            )
            self.assert_encrypted("out.pdf")


class BatchOutputs(EncryptionTestCase):
    def test_only_the_copies_of_encrypted_inputs_and_the_booklet_are_encrypted(self):
        for name, content in self.make_protected_inputs().items():
            self.write_file(f"in/{name}", content)
        self.write_file("in/plain.pdf", self.make_pdf(None))
        self.run_ninesight(
            "batch",
            "in",
            "--clean",
            "-o",
            "out",
            "--password-file",
            self.write_file("key", PASSWORD),
            status=1,
        )  # the puzzle is repeated
        for name in ["locked", "encrypted", "mixed"]:
            self.assert_encrypted(f"out/solved/in/{name}.pdf")
        self.assertEqual(self.read_first_page("out/solved/in/encrypted.pdf"), SOLUTIONS[0])
        self.assert_unencrypted("out/solved/in/plain.pdf")
        self.assert_encrypted("out/booklet.pdf")
        cached_pages = list((self.directory / "out/.ninesight-batch/pages").iterdir())
        self.assertEqual(len(cached_pages), 6)
        for path in cached_pages:
            self.assertNotIn(b"/Subtype /Image", path.read_bytes())

    def test_merge_writes_encrypted_pdfs_or_none(self):
        environment = {"NINESIGHT_PASSWORD": PASSWORD}
        for name, content in [
            ("a.pdf", self.make_pdf()),
            ("a.zip", build_zip({"a.pdf": self.make_pdf()})),
        ]:
            with self.subTest(name):
                self.write_file(name, content)
                self.run_ninesight(
                    "batch", name, "--shard", "1/1", "-o", f"{name}.1", env=environment
                )
                arguments = ["merge", f"{name}.1", "--clean", "-o"]
                self.run_ninesight(*arguments, f"{name}.out", env=environment)
                self.assert_encrypted(f"{name}.out/booklet.pdf")
                self.assert_encrypted(f"{name}.out/solved/a.pdf")
                self.assertIn(
                    "--password", self.run_ninesight(*arguments, "refused", status=4).stderr
                )
                (self.directory / name).unlink()
                self.assertIn(
                    "no booklet", self.run_ninesight(*arguments, "refused", status=4).stderr
                )
                for output in ["booklet.pdf", "solved/a.pdf"]:
                    self.assertFalse((self.directory / "refused" / output).exists())

    def test_an_input_that_was_not_decrypted_does_not_prevent_the_booklet(self):
        self.write_file("a.zip", build_zip({"a.pdf": self.make_pdf()}))
        self.run_ninesight("batch", "a.zip", PUZZLES[1], "--clean", "-o", "out", status=4)
        self.assert_unencrypted("out/booklet.pdf")
