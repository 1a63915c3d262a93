"""Slower tests, on modelled times: seeded noise, with slowdowns put in at known places."""
import json
import random

from support import Case, day


def noisy_nights(seed, nights, tests=400):
    """Times from 20 ms to a minute. Most tests vary by 8%, some by 30%, a few have two modes, and
    the machine's own speed varies by 10%."""
    chance = random.Random(seed)
    usual = [0.02 * 3000 ** chance.random() for _ in range(tests)]

    def time(test):
        cold = 2.5 if test % 50 == 1 and chance.random() < 0.5 else 1
        spread = 0.3 if test % 10 == 0 else 0.08
        return usual[test] * cold * chance.lognormvariate(0, spread) + chance.expovariate(20)

    paces = [chance.lognormvariate(0, 0.1) for _ in range(nights)]
    return [{f"t{test}": pace * time(test) for test in range(tests)} for pace in paces]


def steady(**times):
    return {**{f"t{i}": 5 for i in range(20)}, **times}


class Times(Case):
    def store(self, nights, *options, first=0, lane="a"):
        """A result is its seconds, or (seconds, code, output)."""
        for number, results in enumerate(nights, first):
            entries = {n: r if isinstance(r, tuple) else (r, "PASS", "")
                       for n, r in results.items()}
            self.write(f"from{first}{lane}/{day(number)}/{lane}/results.json", json.dumps({
                "__version__": [19, 1, 7],
                "tests": [{"name": f"S :: {name}", "elapsed": time, "code": code, "output": output}
                          for name, (time, code, output) in entries.items()]}))
        self.run_litboard("ingest", f"from{first}{lane}", *options)

    def slower(self, *options):
        return [row["test"][5:] for row in self.ask("diff", *options)["slower"]]


class Slower(Times):
    def test_noise_is_silent_and_a_tripled_test_is_not(self):
        nights = noisy_nights(15, 31)
        tripled = {name for name, time in nights[-1].items()
                   if time > 3 and int(name[1:]) % 10 == 3}
        nights[-1].update({name: nights[-1][name] * 3 for name in tripled})
        self.store(nights)
        quiet = [self.ask("diff", "--build", day(number)) for number in range(10, 30)]
        self.assertEqual([diff["slower"] + diff["slower_lanes"] for diff in quiet], [[]] * 20)
        self.assertGreater(len(tripled), 10)
        self.assertEqual(set(self.slower()), tripled)

    def test_a_slow_machine_is_one_statement_and_hides_nothing(self):
        nights = noisy_nights(16, 12)
        worst = max((f"t{i}" for i in range(3, 400, 10)), key=nights[0].get)
        other = max((f"t{i}" for i in range(4, 400, 10)), key=nights[0].get)
        nights[10] = {name: time * (20 if name == worst else 4)
                      for name, time in nights[10].items()}
        nights[11][other] *= 3
        self.store(nights)
        diff = self.ask("diff", "--build", day(10))
        self.assertEqual([row["test"] for row in diff["slower"]], [f"S :: {worst}"])
        self.assertEqual([(row["lane"], row["tests"]) for row in diff["slower_lanes"]],
                         [("a", 400)])
        self.assertAlmostEqual(diff["slower_lanes"][0]["factor"], 4, delta=1)
        self.assertIn("a: the whole lane is slower",
                      self.run_litboard("diff", "--build", day(10)).stdout)
        self.assertEqual(self.slower(), [other])

    def test_the_floor_and_the_ratio(self):
        self.store([steady(tiny=0.1, long=100, both=2)] * 3 + [steady(tiny=1.5, long=140, both=4)])
        self.assertEqual(self.ask("diff")["slower"],
                         [{"test": "S :: both", "lane": "a", "from": 2, "to": 4}])
        self.assertIn("S :: both: 2.0 s → 4.0 s on a", self.run_litboard("diff").stdout)
        self.write("litboard.ini", "[slower]\nmin-seconds = 0,5\nmin-ratio = 1.25\n")
        self.assertEqual(self.slower(), ["long", "both", "tiny"])
        self.write("litboard.ini", "[slower]\nmin-seconds = soon\n")
        self.refuse("diff", saying="litboard.ini:2: 'soon' is not a number")

    def test_only_clean_passes_are_compared(self):
        self.store([steady(fixed=(1, "FAIL", ""), woke=(1, "PASS", "Skipping the test"), hangs=1,
                           retried=1, real=1)] * 4
                   + [steady(fixed=30, woke=30, hangs=(600, "TIMEOUT", ""), new=30, real=30,
                             retried=(30, "FLAKYPASS", ""))])
        self.assertEqual(self.slower(), ["real"])

    def test_it_is_news_once_and_old_times_are_forgotten(self):
        self.store([steady(x=30)] * 2 + [steady(x=3)] * 10 + [steady(x=30)] * 2)
        self.assertEqual(self.slower("--build", day(12)), ["x"])
        self.assertEqual(self.slower(), [])
        self.assertEqual(self.slower("--against", day(11)), ["x"])

    def test_against_another_branch(self):
        self.store([steady(x=3)] * 4)
        self.store([steady(x=30)], "--branch", "pr", first=4)
        self.assertEqual(self.slower("--branch", "pr", "--against", day(3)), ["x"])

    def test_too_few_times_are_said(self):
        self.store([{"x": 3}] * 2 + [{"x": 30}])
        diff = self.ask("diff")
        self.assertEqual((diff["slower"], diff["untimed_lanes"]), ([], ["a"]))

    def test_a_lone_test_is_no_machine(self):
        self.store([{"x": 3}] * 3 + [{"x": 30}])
        self.assertEqual((self.slower(), self.ask("diff")["slower_lanes"]), (["x"], []))

    def test_the_site(self):
        self.store([steady(**{"<x>": 3})] * 3 + [steady(**{"<x>": 130})])
        self.run_litboard("report", "-o", "site")
        self.assertRegex((self.dir / "site/changes.html").read_text(),
                         "(?s)Slower.*&lt;x&gt;.*>3.0 s<.*>130 s<")
        self.assertRegex((self.dir / "site/lanes.html").read_text(),
                         "(?s)Slowest tests.*&lt;x&gt;.*>130 s<.*>5.0 s<")


class Slowest(Times):
    def test_each_lanes_slowest(self):
        self.store([steady(x=7.25, hangs=(600, "TIMEOUT", ""))])
        self.store([{"x": 1, "untimed": None}], lane="b")
        self.assertEqual(self.run_litboard("matrix", "--slowest=2", "--format=csv").stdout,
                         "lane,seconds,status,test\na,600.000,TIMEOUT,S :: hangs\n"
                         "a,7.250,PASS,S :: x\nb,1.000,PASS,S :: x\n")
        slowest = self.ask("matrix")["slowest"]
        self.assertEqual((len(slowest["a"]), slowest["b"]),
                         (10, [{"test": "S :: x", "status": "PASS", "seconds": 1}]))
        self.refuse("matrix", "--slowest=-1", saying="slowest")
