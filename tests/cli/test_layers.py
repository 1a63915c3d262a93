"""Includes go one way between the source folders."""
import collections
import graphlib
import os
import re
import unittest
from pathlib import Path

from support import ROOT

# The folders directly below each one. It may also include whatever is below those.
BELOW = {
    "cli": ["api"],
    "api": ["report", "ingest"],
    "report": ["audit"],
    "audit": ["store"],
    "ingest": ["store"],
    "store": ["core"],
    "core": ["include"],
    "include": [],
}
AUDIT_LEVELS = {"fleet": 0, "ledger": 1, "features": 2, "answers": 3, "rules": 4, "ready": 5,
                "whatif": 5, "triage": 5}
INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)[">]', re.MULTILINE)


def allowed(folder):
    return {folder}.union(*map(allowed, BELOW[folder]))


def includes(folder):
    """Yields (source, header) for each header of the project's own, both from the root."""
    for source in sorted((ROOT / folder).rglob("*.[ch]")):
        for name in INCLUDE.findall(source.read_text()):
            for base in source.parent, ROOT, ROOT / "include":
                if (base / name).is_file():
                    yield source.relative_to(ROOT), Path(os.path.relpath(base / name, ROOT))
                    break


class Layers(unittest.TestCase):
    def test_includes_go_down_only(self):
        found = [pair for folder in BELOW for pair in includes(folder)]
        self.assertGreater(len(found), 100)
        self.assertEqual([f"{source} includes {header}" for source, header in found
                          if header.parts[0] not in allowed(source.parts[0])], [])

    def test_includes_go_down_inside_audit(self):
        self.assertEqual([f"{source} includes {header}" for source, header in includes("audit")
                          if header.parts[0] == "audit" and header.parent != source.parent
                          and AUDIT_LEVELS[header.parts[1]] >= AUDIT_LEVELS[source.parts[1]]], [])

    def test_files_form_no_circle(self):
        needs = collections.defaultdict(set)
        for source, header in (pair for folder in BELOW for pair in includes(folder)):
            needs[source.with_suffix("")] |= {header.with_suffix("")} - {source.with_suffix("")}
        self.assertGreater(len(list(graphlib.TopologicalSorter(needs).static_order())), 100)

    def test_the_example_needs_only_the_public_header(self):
        self.assertEqual({str(header) for _, header in includes("examples/api")},
                         {"include/litboard/litboard.h"})
