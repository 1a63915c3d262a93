"""The library and the command line know the same options."""
import re

from support import ROOT, Case

ONLY_IN_THE_LIBRARY = {"name"}


class Options(Case):
    def test_the_library_lists_exactly_the_options_of_the_commands(self):
        commands = re.findall(r"^  (\w+)  +\w", self.run_litboard("--help").stdout, re.MULTILINE)
        self.assertIn("prune", commands)
        helps = "".join(self.run_litboard(command, "--help").stdout for command in commands)
        offered = set(re.findall(r"^  (?:-\w, )?--([\w-]+)", helps, re.MULTILINE))
        source = (ROOT / "core" / "base" / "option_names.c").read_text()
        listed = re.findall(r'"(.*?)"', re.search(r"names\[\] = \{(.*?)\}", source, re.DOTALL)[1])
        self.assertEqual(set(listed), (offered - {"help"}) | ONLY_IN_THE_LIBRARY)
