"""Real lit decides on seeded trees with awkward directives; litboard must predict each decision."""
import random

from support import Case

FEATURES = ["gpu", "cpu", "aspect-fp64", "sg-16", "sg-32", "a.b+c", "target=x86", "level_zero"]
LOCAL_CONFIGS = [
    "config.unsupported = True", "config.unsupported = False",
    "if 'gpu' not in config.available_features:\n    config.unsupported = True",
    "if 'cpu' in config.available_features and not 'sg-16' in config.available_features:\n"
    "    pass\nelse:\n    config.unsupported = True",
    "config.available_features.add('aspect-fp64')  # only here", "config.suffixes = ['.cpp']"]


def expression(rng, depth=0):
    kind = rng.randrange(9 if depth < 3 else 4)
    if kind < 3:
        return rng.choice(FEATURES + ["true", "false", "GPU"])
    if kind == 3:
        return rng.choice(["sg-{{[0-9]+}}", "{{.*}}-fp64", "{{g|c}}pu", "{{sg}}", "target={{.*}}"])
    if kind < 6:
        return ("!{}", "( {})")[kind - 4].format(expression(rng, depth + 1))
    return rng.choice([" && ", "||", " || "]).join(expression(rng, depth + 1) for _ in range(2))


def directive(rng):
    keyword = rng.choice(["REQUIRES", "REQUIRES", "UNSUPPORTED", "XFAIL"])
    first, second = expression(rng), expression(rng)
    plain = f"// {keyword}: {first}"
    return rng.choice([plain] * 6 + [
        f"{plain}, {second},", f"/* X{keyword}:{first}", f"// {keyword.lower()}: {first}",
        f"{plain} && \\\n// {keyword}: {second}", f"// {keyword}-TRACKER: {first}", f"{plain}\r",
        f"// {keyword} : {first}", f"// RUN: true '{keyword}: {first}'", f"// {keyword}:",
        rng.choice(["// END.", "// the BACKEND.", "// END. not yet", f"{plain} // why",
                    f"{plain} \\", f"// {keyword}: *", f"{plain} &&", "// ALLOW_RETRIES: 1"])])


class Agreement(Case):
    def check(self, seed):
        rng = random.Random(seed)
        files = {f"d{i}/{'sub/' * deep}lit.local.cfg": rng.choice(LOCAL_CONFIGS) + "\n"
                 for i in range(1, 6) for deep in (0, 1)}
        for i in range(150):
            lines = [directive(rng) for _ in range(rng.randrange(4))]
            lines.insert(rng.randint(0, len(lines)), "// RUN: true")
            folder = rng.choice(["d0", "d0", f"d{i % 6}", f"d{i % 6}/sub"])
            files[f"{folder}/t{i}.cpp"] = "\n".join(lines) + rng.choice(["", "\n"])
        self.suite(files, f"suite{seed}")
        for lane in range(3):
            features = " ".join(rng.sample(FEATURES, rng.randint(1, 6)))
            truth = self.lit("x", features, suite=f"suite{seed}")
            lane_answer = self.ask("whatif", "lanes/x/console.log", "--tests", f"suite{seed}",
                                   "--add-lane", "new=lanes/x/features.txt")["lanes"]["new"]
            ran = {name for name, test in truth.items()
                   if test["code"] not in ("UNSUPPORTED", "UNRESOLVED")}
            self.assertEqual(set(lane_answer["runs"]), ran, [
                (files[name[5:]],
                 truth[name]["output"])
                for name in ran ^ set(lane_answer["runs"])])
            self.assertEqual(lane_answer["unknown"], [])
            self.assertTrue(0 < len(ran) < len(truth))

    def test_every_skip_decision(self):
        for seed in range(6):
            with self.subTest(seed):
                self.check(seed)
