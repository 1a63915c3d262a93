"""Disables that hide inside a PASS: in its RUN lines, or on one device of several."""
from support import Case, day, named, of_rule

BUILD = "// RUN: %{build} -o %t.out\n"
PLAIN = BUILD + "// RUN: %{run} %t.out\n"
NOT_ON_CUDA = BUILD + "// RUN: %if !cuda %{ %{run} %t.out %}\n"
NOT_ON_OPENCL = "// UNSUPPORTED: opencl\n" + PLAIN
CUDA = "cuda:gpu: gpu cuda linux aspect-fp64\n"
LEVEL_ZERO = "level_zero:gpu: gpu level_zero\n"
TWO = LEVEL_ZERO + "opencl:gpu: gpu opencl\n"


class HiddenDisables(Case):
    nights = 0

    def play(self, *nights, features=CUDA):
        """Each night is a.cpp's result and its text, or None for no tree."""
        for result, text in nights:
            self.suite({"a.cpp": text or "", "b.cpp": PLAIN})
            self.night(self.nights, l={"a.cpp": result, "b.cpp": "PASS"}, features={"l": features})
            self.run_litboard("ingest", f"nights/{day(self.nights)}",
                              *(["--tests", "suite"] if text else []))
            self.nights += 1

    def blockers(self, *words):
        gates = self.ask("ready", *words, status=None)["gates"]
        return {gate["name"]: gate["details"] for gate in gates if gate["passed"] is False}

    def kinds(self):
        return [(change["kind"], change["devices"]) for change in self.ask("diff")["changes"]]

    def test_a_condition_around_the_run_line_silences_a_failure(self):
        self.play(("FAIL", PLAIN), ("PASS", NOT_ON_CUDA))
        self.assertEqual(self.blockers(), {"silenced-failures": [
            f"S :: a.cpp on l: FAIL in {day(0)}, now a pass that does not execute its program"]})
        self.assertEqual(self.kinds(), [("silenced", None)])
        self.assertEqual(self.ask("matrix")["runs"]["l"]["hollow"], 1)
        self.play(("PASS", None))
        self.assertEqual(list(self.blockers()), ["silenced-failures"])
        self.play(("PASS", PLAIN))
        self.assertEqual(self.blockers(), {})

    def test_removing_the_run_line_is_a_loss(self):
        for before, after in ((PLAIN, BUILD), (PLAIN, "// RUN: true\n"),
                              ("// RUN: cc %s -o %t && %t | FileCheck %s\n",
                               "// RUN: cc %s -o %t\n")):
            self.play(("PASS", before), ("PASS", after))
            self.assertEqual(list(self.blockers()), ["max-lost-tests"], after)

    def test_stopping_in_another_way_is_the_same_loss(self):
        self.play(("PASS", PLAIN), ("PASS", BUILD))
        self.write("litboard.ini",
                   f"[accepted built]\ntests = *a.cpp\ndate = {day(1)}\nreason = ok\n")
        self.play(("UNSUPPORTED", "// UNSUPPORTED: cuda\n" + PLAIN))
        self.assertNotIn("max-lost-tests", self.blockers())

    def test_a_broken_night_does_not_turn_that_loss_into_a_failure(self):
        self.play(("PASS", PLAIN), ("PASS", BUILD))
        self.suite({"a.cpp": NOT_ON_CUDA})
        self.night(2, l={"a.cpp": "UNRESOLVED", "b.cpp": "UNRESOLVED"}, features={"l": CUDA})
        self.run_litboard("ingest", f"nights/{day(2)}", "--tests", "suite")
        self.nights += 1
        self.play(("PASS", NOT_ON_CUDA))
        self.assertEqual(list(self.blockers()), ["max-lost-tests"])

    def test_rewriting_it_is_not(self):
        self.play(("PASS", PLAIN), ("PASS", "// RUN: %{build} -o %t.out && %t.out\n"),
                  ("PASS", BUILD + "// RUN: valgrind %t.out\n"))
        self.assertEqual((self.blockers(), self.kinds()), ({}, []))

    def test_a_program_may_be_started_by_another_name(self):
        for text in ("// DEFINE: %{go} = %{run} %t.out\n" + BUILD + "// RUN: %{go}\n",
                     "// RUN: cc %s -o a.out && ./a.out\n",
                     "// RUN: cc %s -o %T/a\n// RUN: env A=1 %T/a | FileCheck %s\n",
                     BUILD + "// RUN: %if hip %{ %{run} %t.out %} %else %{ %{go} %}\n"):
            self.play(("PASS", PLAIN), ("PASS", text))
            self.assertEqual((self.blockers(), self.kinds()), ({}, []), text)

    def test_a_test_that_never_ran_its_program_here_loses_nothing(self):
        self.play(("PASS", None), ("PASS", NOT_ON_CUDA))
        self.assertEqual((self.blockers(), self.kinds()), ({}, []))
        self.play(("FAIL", NOT_ON_CUDA), ("PASS", NOT_ON_CUDA))
        self.assertEqual((self.blockers(), self.kinds()), ({}, [("fixed", None)]))
        self.play(("UNSUPPORTED", "// UNSUPPORTED: cuda\n" + PLAIN))
        self.assertEqual(self.blockers(), {})

    def test_nor_does_it_after_nights_with_no_tree(self):
        self.play(("PASS", NOT_ON_CUDA), ("PASS", None))
        self.run_litboard("prune", "--keep", 1)
        self.play(("PASS", None), ("UNSUPPORTED", None))
        self.assertEqual(self.blockers(), {})

    def test_a_return_on_one_device_does_not_renew_the_loss_on_the_other(self):
        self.write("litboard.ini", f"[accepted a]\ntests = a.cpp\nreason = r\ndate = {day(1)}\n")
        self.play(("PASS", PLAIN), ("UNSUPPORTED", "// UNSUPPORTED: gpu\n" + PLAIN),
                  ("PASS", NOT_ON_OPENCL), features=TWO)
        self.assertEqual(self.blockers(), {})

    def test_one_device_of_two(self):
        self.play(("FAIL", PLAIN), ("PASS", NOT_ON_OPENCL), features=TWO)
        expected = {"silenced-failures": [
            f"S :: a.cpp on l: FAIL in {day(0)}, now not executing its program on opencl:gpu"]}
        self.assertEqual(self.blockers(), expected)
        self.assertEqual(self.kinds(), [("silenced", "opencl:gpu")])
        self.play(("FAIL", NOT_ON_OPENCL), ("PASS", NOT_ON_OPENCL), ("PASS", None), features=TWO)
        self.assertEqual(self.blockers(), expected)
        self.assertEqual(named(of_rule(self.ask("audit"), "silenced-failure")), ["a.cpp"])
        self.run_litboard("prune", "--keep", 1)
        rows = self.run_litboard("export").stdout
        self.run_litboard("ingest", "-", "--db", "copy.db", stdin=rows.encode())
        self.assertEqual([self.blockers(), self.blockers("--db", "copy.db")], [expected] * 2)
        self.play(("PASS", PLAIN), features=TWO)
        self.assertEqual(self.blockers(), {})

    def test_a_fix_on_the_devices_that_it_always_had_is_a_fix(self):
        self.play(("FAIL", NOT_ON_OPENCL), ("PASS", NOT_ON_OPENCL), features=TWO)
        self.assertEqual((self.blockers(), self.kinds()), ({}, [("fixed", None)]))

    def test_a_device_that_leaves_the_lane(self):
        self.play(("FAIL", PLAIN), features=TWO)
        self.play(("PASS", PLAIN), features=LEVEL_ZERO)
        self.assertEqual({gate: len(cases) for gate, cases in self.blockers().items()},
                         {"silenced-failures": 1, "max-lost-tests": 1})

    def test_a_device_that_joins_or_is_replaced_loses_nothing(self):
        self.play(("PASS", NOT_ON_OPENCL), features=LEVEL_ZERO)
        self.play(("PASS", NOT_ON_OPENCL), features=TWO)
        self.play(("PASS", NOT_ON_OPENCL), features=CUDA)
        self.assertEqual(self.blockers(), {})

    def test_a_branch_inherits_it(self):
        self.play(("PASS", PLAIN), ("FAIL", PLAIN), ("PASS", NOT_ON_OPENCL), features=TWO)
        self.run_litboard("ingest", f"nights/{day(2)}", "--tests", "suite", "--branch", "rel",
                          "--build", "rc", "--date", day(3))
        self.assertEqual(list(self.blockers("--branch", "rel", "--against", day(0))),
                         ["silenced-failures"])

    def release(self, number, tree):
        self.run_litboard("ingest", f"nights/{day(self.nights - 1)}", "--branch", "rel",
                          "--build", f"rc{number}", "--date", day(self.nights + number),
                          *(["--tests", "suite"] if tree else []))
        return list(self.blockers("--branch", "rel", "--against", day(0)))

    def test_only_a_tree_closes_what_a_branch_inherits(self):
        self.play(("PASS", PLAIN), ("FAIL", PLAIN), ("PASS", NOT_ON_CUDA))
        self.assertEqual([self.release(number, tree) for number, tree in enumerate((0, 1, 0))],
                         [["silenced-failures"]] * 3)
        self.suite({"a.cpp": PLAIN})
        self.assertEqual([self.release(3, True), self.release(4, False)], [[], []])

    def test_a_device_that_is_back_on_a_branch_stays_back(self):
        self.play(("FAIL", PLAIN), ("PASS", NOT_ON_OPENCL), features=TWO)
        self.suite({"a.cpp": PLAIN})
        self.assertEqual([self.release(0, True), self.release(1, False)], [[], []])

    def test_a_removed_line_that_returns_switched_off_is_the_same_loss(self):
        self.write("litboard.ini", f"[accepted a]\ntests = a.cpp\nreason = r\ndate = {day(1)}\n")
        self.play(("PASS", PLAIN), ("PASS", BUILD), ("PASS", NOT_ON_CUDA))
        self.assertEqual(self.blockers(), {})

    def test_the_tree_may_arrive_after_the_results(self):
        self.play(("FAIL", PLAIN), ("PASS", None))
        self.suite({"a.cpp": NOT_ON_CUDA})
        self.run_litboard("ingest", "--tests", "suite", "--build", day(1))
        self.assertEqual(list(self.blockers()), ["silenced-failures"])

    def test_such_a_pass_exercises_no_feature(self):
        self.write("litboard.ini", "[feature aspect-fp64]\nrequired = true\n")
        for text, blocked in (NOT_ON_CUDA, True), (BUILD, True), (PLAIN, False):
            self.play(("PASS", "// REQUIRES: aspect-fp64\n" + text))
            self.assertEqual("required-features" in self.blockers(), blocked, text)
