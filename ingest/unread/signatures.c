#include "ingest/unread/signatures.h"

#include "core/base/text.h"

#define XML_ROOT(element) "\\A\\s*+(?:(?:<\\?[^>]*+>|<!--.*?-->|<!DOCTYPE[^>]*+>)\\s*+)*+<" element
/* A title line may come first. */
#define JSON_KEY(key) "\\A(?:[^\\n]*+\\n)??\\s*+(?:\\[\\s*+)?\\{.*?\"" key "\"\\s*:\\s*"

static const struct {
    const char *format, *pattern;
} documents[] = {
    {"NUnit XML", XML_ROOT("test-(?:run|results)\\s")},
    {"xUnit.net XML", XML_ROOT("(?:assemblies\\b|assembly\\s[^>]*\\btest-framework=)")},
    {"Visual Studio TRX", XML_ROOT("TestRun\\s")},
    {"TestNG XML", XML_ROOT("testng-results\\b")},
    {"Robot Framework XML", XML_ROOT("robot\\s[^>]*\\bgenerator=")},
    {"doctest XML", XML_ROOT("doctest\\s")},
    {"Boost.Test XML", XML_ROOT("Test(?:Log|Result)>")},
    {"CppUnit XML", XML_ROOT("TestRun>")},
    {"Qt Test XML", XML_ROOT("TestCase\\s+name=[^>]*>\\s*<Environment>")},
    {"dEQP XML", XML_ROOT("(?:BatchResult|TestCaseResult)\\b")},
    {"Android CTS XML", XML_ROOT("Result\\s[^>]*\\bsuite_name=")},
    {"Open Test Reporting XML", XML_ROOT("[^>]*schemas\\.opentest4j\\.org")},
    {"go test JSON", JSON_KEY("Action") "\"(?:start|run|output|pass|fail|skip)\",\\s*\"Package\""},
    {"Rust libtest JSON", JSON_KEY("type") "\"(?:suite|test)\",\\s*\"event\""},
    {"Meson JSON", "(?=" JSON_KEY("returncode") ")" JSON_KEY("result") "\"[A-Z]+\""},
    {"OpenMP V&V JSON", JSON_KEY("(?:Compiler|Runtime) result")},
    {"Jest JSON", JSON_KEY("numFailedTests")},
    {"Mocha JSON", JSON_KEY("stats") "\\{\\s*\"suites\""},
    {"Playwright JSON", JSON_KEY("config") "\\{.*?\"forbidOnly\""},
    {"pytest JSON", JSON_KEY("(?:nodeid|pytest_version)")},
    {"Chromium test results JSON", JSON_KEY("num_failures_by_type")},
    {"subunit", "\\A\\xb3[\\x20-\\x2f]"},
};

const char *lb_document_format(const char *head)
{
    static GRegex *compiled[G_N_ELEMENTS(documents)];
    for (size_t i = 0; i < G_N_ELEMENTS(documents); i++) {
        g_autofree char *pattern = g_strconcat("(?s)", documents[i].pattern, NULL);
        if (g_regex_match(lb_regex(&compiled[i], pattern), head, 0, NULL))
            return documents[i].format;
    }
    return NULL;
}

#define MESON_RESULT " *\\d+/\\d+ (?:\\S+ / |\\S+ - )?(?:[^\\s:]+:)?(\\S.*?) ++"
#define PYTEST_ID "[^\\s:]+\\.py::(?:\\w+::)*([^\\s\\[]+(?:\\[.*?\\])?)"
#define PYTEST_SUMMARY "(?:=+ )?(?=\\d+ \\w+(?:, \\d+ \\w+)* in [\\d.]+ ?s)"

/* One word with a letter in it, so that neither prose nor a count is taken for a test. */
#define ANY_NAME "((?=[^\\s,;|\"]{0,99}[A-Za-z])\\w[^\\s,;|\"]*?)"
/* ninja's line for a step, and wrapped prose such as "allocation failure." */
#define NO_RESULT "(?!FAILED: |\\s*+(?!PASS|FAIL|[Tt]est )[A-Za-z]++[,;]? ++[a-z])"
#define OUTCOME_FIRST(words)                                                                       \
    "[\\s\\[|*]*+(?i:" words ")[\\]\\s:,;|-]++" ANY_NAME "(?:[,;\\t|]| +[(\\[\\d-]|:? *$|: )"
#define NUMBERING "[\\s|\"]*+(?:\\[?\\d+(?:/\\d+)?[\\].):,;]?\\s*)?"
#define NEXT_FIELDS "\"? *[,;\\t|](?:[^,;\\t|]*+[,;\\t|]){0,8}?[ \"]*+"
#define OUTCOME_LAST(words) "(?i:" words ")[ \\]\"!.]*+(?:$|[,;\\t|(]|(?:in )?[\\d.]+ ?m?s)"
#define NAME_FIRST(words)                                                                          \
    NUMBERING "(?i:test(?: case)?:? |running )?" ANY_NAME "(?:" NEXT_FIELDS                        \
              "|:?(?: |\\.\\.)[ .:=>-]*+\\[? *)" OUTCOME_LAST(words)
/* A column or a row of dots sets off a name of several words, if the outcome has a capital. */
#define PHRASE_FIRST(words)                                                                        \
    NUMBERING "([^\\d\\s,;|\".](?:[^,;\\t|\". ]|[. ](?![.|]))*+)(?:" NEXT_FIELDS                   \
              "| *\\.{3,}+ *+)(?=[A-Z])" OUTCOME_LAST(words)
#define ANY_RESULT(words)                                                                          \
    NO_RESULT OUTCOME_FIRST(words) "|" NO_RESULT NAME_FIRST(words) "|" PHRASE_FIRST(words)

const LbLineSignature lb_line_signatures[] = {
    {"CTest LastTest.log", "Start testing: ", 0, "\\d+/\\d+ Test: (.+)", "Test Failed\\.$",
     "End testing: ", true},
    {"Meson test log", "Log of Meson test suite run|Full log written to .*testlog", 3,
     MESON_RESULT "(?:OK|SKIP|EXPECTEDFAIL) +[\\d.]+ ?s|Ok: +()(\\d+) *$",
     MESON_RESULT "(?:FAIL|TIMEOUT|ERROR|UNEXPECTEDPASS) +[\\d.]+ ?s|Fail: +()([1-9]\\d*) *$", NULL,
     true},
    {"Bazel test log", NULL, 1, "(@?\\w*//\\S+) +(?:\\(cached\\) )?(?:PASSED|FLAKY)\\b",
     "(@?\\w*//\\S+) +(?:FAILED|TIMEOUT|NO STATUS)\\b", NULL, true},
    {"doctest console log", NULL, 1, "\\[doctest\\] test cases: +()(\\d+) ",
     "\\[doctest\\] test cases: .*\\| +()([1-9]\\d*) failed", NULL, false},
    {"Boost.Test console log", "\\*\\*\\* (?:No errors|\\d+ failures? (?:is |are )?)", 0,
     "Running ()(\\d+) test cases?\\.\\.\\.|\\*\\*\\* No errors detected",
     "\\S+\\(\\d+\\): (?:fatal )?error:? in \"([^\"]+)\"|\\*\\*\\* \\d+ failures? ", NULL, false},
    {"Qt Test console log", "\\*{9} Start testing of ", 0, "PASS   : (?:\\w+::)*(\\w+)",
     "FAIL!  : (?:\\w+::)*(\\w+)", "\\*{9} Finished testing of ", false},
    {"IGT console log", "IGT-Version: ", 1, "(?:Dynamic s|S)ubtest (\\S+): (?:SUCCESS|SKIP)",
     "(?:Dynamic s|S)ubtest (\\S+): (?:FAIL|CRASH|TIMEOUT)", NULL, false},
    {"piglit console log", NULL, 1, "\\[\\d+/\\d+\\] (?:skip|pass): \\d|PIGLIT: \\{\"result\"",
     "\\[\\d+/\\d+\\] (?:\\w+: \\d+, )*(?:fail|crash): [1-9]|PIGLIT: \\{\"result\": "
     "\"(?:fail|crash)",
     NULL, false},
    {"OpenCL-CTS console log", NULL, 1, "PASSED ()(\\d+) of \\d+ tests\\.|PASSED test\\.$",
     "FAILED ()(\\d+) of \\d+ tests\\.|FAILED test\\.$", NULL, false},
    {"go test log", NULL, 1, " *--- (?:PASS|SKIP): (\\S+) \\(|ok  \\t\\S+\\t",
     " *--- FAIL: (\\S+) \\(|FAIL\\t\\S+(?:\\t[\\d.]+s| \\[\\w+ failed\\])", NULL, false},
    {"cargo test log", "running \\d+ tests?$", 1, "test (\\S+) (?:- .* )?\\.\\.\\. (?:ok|ignored)",
     "test (\\S+) (?:- .* )?\\.\\.\\. FAILED|test result: FAILED\\. \\d+ passed; ()(\\d+)",
     "test result: ", false},
    {"pytest console log", "=+ test session starts =+$", 1,
     PYTEST_ID " (?:PASSED|SKIPPED|XFAIL)|" PYTEST_SUMMARY ".*?\\b()(\\d+) passed",
     PYTEST_ID " (?:FAILED|ERROR)|(?:FAILED|ERROR) " PYTEST_ID "|" PYTEST_SUMMARY
               ".*?\\b()(\\d+) (?:failed|error)",
     "=+ .* in [\\d.]+ ?s.* =+$", false},
    {"unittest console log", NULL, 1,
     "(test\\w*) \\([\\w.]+\\) \\.\\.\\. |Ran ()(\\d+) tests? in [\\d.]+s$",
     "(?:FAIL|ERROR): (test\\w*) \\([\\w.]+\\)|FAILED \\((?:failures|errors)=()(\\d+)", NULL,
     false},
    {"Robot Framework console log", NULL, 1,
     "()(\\d+) (?:critical )?tests?(?: total)?, \\d+ passed, ",
     "\\d+ (?:critical )?tests?(?: total)?, \\d+ passed, ()([1-9]\\d*) failed", NULL, false},
    {"Jest or Vitest console log", NULL, 1,
     " *Tests:? +\\d+ (?:passed|skipped).*?\\b()(\\d+)(?: total|\\))$",
     " *Tests:? +()(\\d+) failed", NULL, false},
    {"Mocha or Playwright console log", "  \\d+ pass(?:ing|ed) \\([\\d.]+m?[sm]\\)$", 0,
     "  ()(\\d+) pass(?:ing|ed) \\(", "  ()(\\d+) fail(?:ing|ed)$", NULL, false},
    {"dotnet test log", NULL, 1, "Passed! +- Failed: .*Total: +()(\\d+)",
     "Failed! +- Failed: +()(\\d+)", NULL, false},
    {"Maven or JUnit console log", NULL, 1,
     "(?:\\[\\w+\\] )?Tests run: ()(\\d+), +Failures: [^T]*$",
     "(?:\\[\\w+\\] )?Tests run: \\d+, +Failures: (?:0, Errors: )?()([1-9]\\d*)[^T]*$", NULL,
     false},
    {"subunit", "test: \\S+$", 0, "success(?:ful)?: (?!true|false)(\\S+)(?: \\[.*)?$",
     "failure: (\\S+)(?: \\[.*)?$", NULL, false},
    {"TeamCity messages", NULL, 1, "##teamcity\\[testStarted name='([^']+)'",
     "##teamcity\\[testFailed name='([^']+)'", NULL, false},
    {"DejaGnu or Automake summary",
     "\\s*=== \\S+ (?:tests|Summary) ===|Testsuite summary for |# TOTAL: +\\d|:test-result: ", 3,
     "(?:PASS|XFAIL|KFAIL|UNSUPPORTED|UNTESTED|SKIP): (?!.* :: )(.*[A-Za-z].*)|:test-result: ",
     "(?:FAIL|XPASS|UNRESOLVED): (?!.* :: |\\w+ \\([\\w.]+\\))(.*[A-Za-z].*)|:test-result: "
     "(?:FAIL|ERROR)"
     "|# (?:(?:FAIL|ERROR):|of unexpected failures)\\s+()([1-9]\\d*)",
     NULL, false},
    {NULL, NULL, 0, ANY_RESULT("pass(?:ed)?"), ANY_RESULT("fail(?:ed|ure)?|crash(?:ed)?"), NULL,
     false},
};

const size_t lb_line_signature_count = G_N_ELEMENTS(lb_line_signatures);
