"""The guide's commands run in one shell, and print what the guide shows."""
import re
import subprocess

from support import ROOT, Case
from test_docs import FENCE, PROGRAM

NEXT = "<next command>"


def steps():
    """Each command with its output as shown. An ini block is the config from there on."""
    for language, text in FENCE.findall((ROOT / "docs/guide.md").read_text()):
        if language == "ini":
            yield f"cat > litboard.ini <<'END'\n{text}END", ""
        elif language == "console":
            yield from re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M)


def pattern(shown):
    """`...` stands for any lines when it is alone, and otherwise for a part of its line."""
    return "".join(r"(?:.*\n)*?" if line == "..." else
                   ".*".join(map(re.escape, line.split("..."))) + r"\n"
                   for line in shown.splitlines())


class Guide(Case):
    def test_commands_print_what_is_shown(self):
        (self.dir / "examples").symlink_to(ROOT / "examples")
        (self.dir / "build").mkdir()
        (self.dir / "build/litboard").symlink_to(PROGRAM)
        commands, shown = zip(*steps())
        self.assertGreater(len(commands), 20)
        # ls writes columns, as it does on a terminal. `$?` lasts into the next command.
        script = 'ls() { command ls -C -w 80 "$@"; }\n' + "".join(
            f'{command}\nstatus=$?; echo "{NEXT}$status"; (exit $status)\n' for command in commands)
        done = subprocess.run(["bash", "-c", script], cwd=self.dir, env=self.environment, input="",
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
        answers = re.findall(rf"(.*?){NEXT}(\d+)\n", done.stdout, re.S)
        self.assertEqual(len(answers), len(commands), done.stdout)
        for command, following, expected, (output, status) in zip(
                commands, [*commands[1:], ""], shown, answers):
            with self.subTest(command=command):
                self.assertRegex(output, rf"\A{pattern(expected)}\Z")
                if following != "echo $?":
                    self.assertEqual(status, "0", output)
