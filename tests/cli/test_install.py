"""Installs the release build and its Debian package, and uses both as a newcomer would."""
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import REQUIRES, ROOT, Case, lit_json

BUILD = os.environ.get("LITBOARD_RELEASE_BUILD")
EXAMPLE = ROOT / "examples" / "api"


def run(*words, cwd=None, **variables):
    done = subprocess.run(list(map(str, words)), cwd=cwd, capture_output=True, text=True,
                          env={**os.environ, **{k: str(v) for k, v in variables.items()}})
    if done.returncode:
        raise AssertionError(f"{words} exited {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


class Installed:
    """What must hold however the files arrived. `install` puts them in scratch/usr."""

    @classmethod
    def setUpClass(cls):
        cls.scratch = Path(tempfile.mkdtemp(prefix="litboard-"))
        cls.addClassCleanup(shutil.rmtree, cls.scratch)
        cls.install(Path(BUILD).resolve())
        cls.prefix = cls.scratch / "usr"
        cls.program = cls.prefix / "bin" / "litboard"
        cls.library, = cls.prefix.rglob("liblitboard.so")

    def setUp(self):
        super().setUp()
        self.write("lanes/cpu/results.json", lit_json(
            {"add.cpp": "PASS", "double.cpp": ("UNSUPPORTED", REQUIRES + "aspect-fp64")}))

    def options(self):
        """{command: its long options}, by the program's help."""
        commands = re.findall(r"^  (\w+)  ", run(self.program, "--help"), re.MULTILINE)
        self.assertIn("report", commands)
        return {command: re.findall(r"^  (?:-\w, )?(--[\w-]+)",
                                    run(self.program, command, "--help"), re.MULTILINE)
                for command in commands}

    def complete(self, *words):
        script = ('source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); '
                  '_litboard "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"')
        return run("bash", "-c", script, "bash",
                   self.prefix / "share/bash-completion/completions/litboard",
                   self.program, *words).split()

    def check_example(self, program, **variables):
        self.assertRegex(run(program, "lanes", cwd=self.dir, **variables),
                         r"(?m)^feature-never-exercised: .*fp64")

    def test_the_program_writes_a_site(self):
        run(self.program, "report", "lanes", "-o", "site", cwd=self.dir)
        self.assertIn("fp64", (self.dir / "site/index.html").read_text())

    def test_the_example_builds_with_pkg_config(self):
        flags = run("pkg-config", "--cflags", "--libs", "litboard",
                    PKG_CONFIG_PATH=self.library.parent / "pkgconfig")
        self.assertIn(f"-I{self.prefix}", flags)
        run("cc", "-std=c11", "-Wall", "-Wextra", "-Werror", EXAMPLE / "findings.c",
            "-o", self.dir / "findings", *shlex.split(flags))
        self.check_example(self.dir / "findings", LD_LIBRARY_PATH=self.library.parent)

    def test_the_example_builds_with_find_package(self):
        build = self.dir / "build"
        run("cmake", "-S", EXAMPLE, "-B", build, f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.assertIn(f"litboard_DIR:PATH={self.prefix}", (build / "CMakeCache.txt").read_text())
        run("cmake", "--build", build)
        self.check_example(build / "findings")

    def test_the_library_exports_its_header_and_no_more(self):
        header = (self.prefix / "include/litboard/litboard.h").read_text()
        symbols = run("nm", "--dynamic", "--defined-only", "--format=posix", self.library)
        self.assertEqual(set(re.findall(r"^[a-z]\w+", symbols, re.MULTILINE)),
                         set(re.findall(r"^LB_API [^(]*?(\w+)\(", header, re.MULTILINE)))

    def test_the_man_page_has_every_command_and_option(self):
        page = (self.prefix / "share/man/man1/litboard.1").read_text().replace("\\-", "-")
        self.assertIn(run(self.program, "--version").strip(), page)
        sections = {text.split()[0]: text for text in page.split("\n.SS litboard ")[1:]}
        for command, options in self.options().items():
            self.assertEqual(re.findall(r"\.TP\n\\fB(?:-\w, )?(--[\w-]+)", sections[command]),
                             [option for option in options if option != "--help"])

    def test_completion_offers_commands_options_and_values(self):
        options = self.options()
        self.assertEqual(self.complete(""), ["--help", "--version", *options])
        self.assertEqual(self.complete("re"), ["report", "ready"])
        for command in options:
            self.assertEqual(self.complete(command, "--"), options[command])
        self.assertEqual(self.complete("audit", "--format", "j"), ["json"])
        self.assertEqual(self.complete("audit", "--format", "=", "j"), ["json"])
        self.assertEqual(self.complete("ingest", "--lane-by", "="), ["dir", "file"])
        self.assertEqual(self.complete("ingest", "lan"), [])

    def test_the_licence_is_installed(self):
        self.assertIn("Apache License", (self.prefix / "share/doc/litboard/copyright").read_text())


@unittest.skipUnless(BUILD, "LITBOARD_RELEASE_BUILD does not name a release build")
class CMakeInstall(Installed, Case):
    @classmethod
    def install(cls, build):
        run("cmake", "--install", build, "--prefix", cls.scratch / "usr")


@unittest.skipUnless(BUILD, "LITBOARD_RELEASE_BUILD does not name a release build")
class DebianPackage(Installed, Case):
    @classmethod
    def install(cls, build):
        run("cpack", "--config", build / "CPackConfig.cmake", "-B", cls.scratch, cwd=cls.scratch)
        cls.package, = cls.scratch.glob("litboard_*.deb")
        run("dpkg-deb", "-x", cls.package, cls.scratch)

    def test_it_depends_on_the_libraries_that_it_links(self):
        depends = run("dpkg-deb", "--field", self.package, "Depends")
        for name in "libglib2.0", "libsqlite3", "libxml2", "libjansson", "libcairo2", "libarchive":
            self.assertIn(name, depends)
