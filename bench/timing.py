"""Times commands in turns, so that a busy moment of the machine hits all of them."""
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Callable, NamedTuple, Sequence, Union

Command = Sequence[Union[str, Path]]


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def cost_of(command: Command) -> Cost:
    """GNU time reads the peak, because a child of Python starts with Python's."""
    with tempfile.NamedTemporaryFile("r") as peak:
        start = time.perf_counter()
        done = subprocess.run(["time", "-f", "%M", "-o", peak.name, *command], text=True,
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        seconds = time.perf_counter() - start
        if done.returncode not in (0, 1, 3):  # 1 and 3 are verdicts
            raise SystemExit(f"{command[0]} failed: {done.stderr}")
        return Cost(seconds, int(peak.read().split()[-1]) * 1024 / 1e6)


def race(commands: Sequence[Command], reset: Callable[[], None], rounds: int = 5) -> list[Cost]:
    """Each command's median time and highest peak."""
    costs: list[list[Cost]] = [[] for _ in commands]
    for _ in range(rounds):
        reset()
        for command, seen in zip(commands, costs):
            seen.append(cost_of(command))
    return [Cost(statistics.median(c.seconds for c in seen), max(c.megabytes for c in seen))
            for seen in costs]
