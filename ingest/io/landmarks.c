#include "ingest/io/landmarks.h"

#include "core/base/text.h"

#define LIT_ENDING "^(?:Testing Time|Total Discovered Tests): "
#define CTEST_ENDING "^(?:\\d+% tests passed|No tests were found|Total Tests: )"

static const struct {
    const char *pattern;
    bool is_sure;
    bool may_be_indented; /* by the runner */
    const char *ending;
} rows[] = {
    {"-- Testing: \\d+(?: of \\d+)? tests?, ", true, false, LIT_ENDING},
    {"[A-Z]{4,11}: [^:]++:: .* \\(\\d+ of \\d+\\)$|Failed Tests \\(\\d+\\):$", false, false,
     LIT_ENDING},
    {"Total Discovered Tests: \\d+$", false, false, NULL},
    {"Test project (?:/|[A-Za-z]:)", true, false, CTEST_ENDING},
    {"\\d+/\\d+ Test +#\\d+: ", false, true, CTEST_ENDING},
    {"\\[==========\\] (?:Running )?\\d+ tests? from ", true, false, NULL},
    {"\\[ RUN      \\] ", false, false, NULL},
    {"Randomness seeded to: \\d+$|All tests passed \\(\\d+ assertions? in ", true, false, NULL},
    {"~{79}$|test cases: +\\d+ \\| ", false, false, NULL},
    {"K?TAP version \\d+$", true, true, NULL},
    {"(?:not )?ok \\d+(?: |$)|1\\.\\.\\d+$", false, true, NULL},
    {"dEQP Core .* starting\\.\\.|#beginSession$|IGT-Version: ", true, false, NULL},
    {"(?<!=)={5,}+ test session starts =+$|\\*{9} Start testing of |Log of Meson test suite "
     "run|Start testing: ",
     true, false, NULL},
    {"Test case '[^']+'\\.\\.$", false, false, NULL},
    {"\\[\\w+:(?:cpu|gpu|acc|fpga)(?::\\d+)?\\](?:\\[\\w+:\\d+\\])? .*\\]$", true, false, NULL},
    {"Number of platforms:?\\s+\\d+$|Vulkan Instance Version: |HSA System Attributes|"
     "={14}NVSMI LOG=",
     true, false, NULL},
};

typedef struct {
    GRegex *any; /* with a group for each row */
    GRegex *endings[G_N_ELEMENTS(rows)];
} Compiled;

static void *compile_all(G_GNUC_UNUSED void *data)
{
    static Compiled all;
    g_autoptr(GString) any = g_string_new("(?<![A-Za-z0-9])(?:(?!)");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_string_append_printf(any, "|(%s)", rows[i].pattern);
        if (rows[i].ending)
            lb_regex(&all.endings[i], rows[i].ending);
    }
    lb_regex(&all.any, g_string_append_c(any, ')')->str);
    return &all;
}

bool lb_find_landmark(const char *line, LbLandmark *found)
{
    enum { LONGEST_LINE = 600 };
    static GOnce once = G_ONCE_INIT;
    const Compiled *compiled = g_once(&once, compile_all, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match_full(compiled->any, line, (gssize)strnlen(line, LONGEST_LINE), 0, 0, &match,
                            NULL))
        return false;
    size_t row = (size_t)g_match_info_get_match_count(match) - 2;
    int start;
    g_match_info_fetch_pos(match, 0, &start, NULL);
    while (rows[row].may_be_indented && start && line[start - 1] == ' ' &&
           (start == 1 || line[start - 2] == ' '))
        start--;
    *found = (LbLandmark){(size_t)start, rows[row].is_sure, compiled->endings[row]};
    return true;
}
