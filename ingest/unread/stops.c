#include "ingest/unread/stops.h"

#include "core/base/text.h"
#include "ingest/io/numbers.h"

#define CI_ERROR "(?:##\\[error\\]|Error: )"
#define MAKE "(?:\\S*[/-])?g?make(?:\\.exe)?"
#define SIGNAL_EXIT "(?:124|130|137|143)\\b"

typedef void (*Handler)(LbStops *stops, const char *line, char **groups);

static void say(char **problem, const char *what, const char *line)
{
    enum { LONGEST_QUOTE = 160 };
    g_autofree char *quote = lb_text_shorten(line + strspn(line, " "), LONGEST_QUOTE);
    if (!*problem)
        *problem = g_strdup_printf("%s (\"%s\")", what, quote);
}

static void on_kill(LbStops *stops, const char *line, G_GNUC_UNUSED char **groups)
{
    say(&stops->killed, "the job was stopped", line);
}

static void on_build_error(LbStops *stops, const char *line, G_GNUC_UNUSED char **groups)
{
    say(&stops->stopped, "the build stopped", line);
}

static void on_step_error(LbStops *stops, const char *line, char **groups)
{
    if (!stops->tests_failed)
        on_build_error(stops, line, groups);
}

static void on_probe(LbStops *stops, G_GNUC_UNUSED const char *line, G_GNUC_UNUSED char **groups)
{
    stops->is_probe = true;
}

static void on_lit_failure(LbStops *stops, G_GNUC_UNUSED const char *line,
                           G_GNUC_UNUSED char **groups)
{
    lb_stops_note_failed_test(stops);
}

static void on_ninja_status(LbStops *stops, const char *line, char **groups)
{
    stops->steps_left = lb_count_parse(groups[2]) - lb_count_parse(groups[1]);
    stops->step_has_failed_tests = stops->step_failed = false;
    /* A second try builds what the first could not. If it fails too, it will say so. */
    if (stops->failed_target && !stops->failed_steps &&
        g_str_has_suffix(line, stops->failed_target))
        g_clear_pointer(&stops->stopped, g_free);
}

static void on_ninja_failure(LbStops *stops, G_GNUC_UNUSED const char *line, char **groups)
{
    stops->failed_steps++;
    /* A step that has the console is announced before it counts as finished, and its output comes
     * before this line. */
    stops->steps_left -= stops->step_has_failed_tests && !stops->step_failed;
    stops->step_failed = true;
    if (stops->stopped)
        return;
    g_free(stops->failed_target);
    stops->failed_target = g_strconcat(" ", groups[1], NULL);
}

static void on_ninja_stop(LbStops *stops, const char *line, char **groups)
{
    if (!stops->failed_test_steps || stops->failed_steps > stops->failed_test_steps) {
        on_build_error(stops, line, groups);
    } else if (stops->steps_left > 0) {
        g_autofree char *what = g_strdup_printf("the build stopped at failing tests, with %s left",
                                                lb_count(stops->steps_left, "step").text);
        say(&stops->stopped, what, line);
    }
    stops->failed_steps = stops->failed_test_steps = 0;
    stops->steps_left = 0;
    stops->step_has_failed_tests = stops->step_failed = false;
}

static void on_make_status(LbStops *stops, G_GNUC_UNUSED const char *line, char **groups)
{
    stops->partway = lb_count_parse(groups[1]) < 100;
}

/* Each enclosing make repeats the error of the one that it called. */
static void on_make_error(LbStops *stops, const char *line, char **groups)
{
    int level = (int)lb_count_parse(groups[1]) + 1;
    bool repeats = level < stops->make_level;
    stops->make_level = level;
    if (repeats)
        return;
    if (!stops->step_has_failed_tests)
        on_build_error(stops, line, groups);
    else if (stops->partway)
        say(&stops->stopped, "the build stopped at failing tests, with steps left", line);
    stops->step_has_failed_tests = false;
}

/* The first row that matches at a line's start has it. */
static const struct {
    const char *pattern;
    Handler handle;
} rows[] = {
    {"\\[(\\d{1,9})/(\\d{1,9})\\] ", on_ninja_status},
    {"FAILED: (?:\\[code=\\d+\\] )?(\\S+)", on_ninja_failure},
    {"ninja: build stopped: (?:subcommand|cannot make progress)", on_ninja_stop},
    {"ninja: (?:build stopped|error|fatal): ", on_build_error},
    {"\\[ *(\\d{1,3})%\\] ", on_make_status},
    {MAKE "(?:\\[(\\d{1,3})\\])?: \\*\\*\\* .* Error \\d+$", on_make_error},
    {MAKE "(?:\\[\\d+\\])?: \\*\\*\\* (?!Waiting for|Deleting|.*\\(ignored\\)$)", on_build_error},
    {"(?:Failed|Failing|Unresolved|Timed Out|Unexpectedly Passed) Tests \\(\\d+\\):$",
     on_lit_failure},
    /* MSBuild and NMAKE. */
    {".*: (?:fatal )?error (?:C|LNK)\\d{4}: .*\\.vcxproj\\]$", on_build_error},
    {".*: error MSB\\d{4}: | *Build FAILED\\.$|NMAKE : fatal error ", on_step_error},
    /* CMake. The builds that it tries while configuring are meant to fail. */
    {"-- Configuring incomplete, errors occurred!|CMake Error: Generator: "
     "|Error: (?:could not load cache|not a CMake build directory|\\S+ is not a directory$)",
     on_build_error},
    {" *Run Build Command(?:\\(s\\))?:", on_probe},
    /* GitHub Actions and Azure Pipelines. */
    {CI_ERROR "(?:The (?:operation|run) was cancell?ed|The action .*has timed out"
              "|The (?:task|job) .*(?:has timed out|exceeded the maximum|ran longer than)"
              "|The runner has received a shutdown|The .*runner.* lost communication"
              "|Process completed with exit code " SIGNAL_EXIT ")",
     on_kill},
    {"The job (?:running on .* )?has exceeded the maximum execution time", on_kill},
    /* GitLab. */
    {"ERROR: Job failed(?: \\(system failure\\)|: (?:execution took longer|cancell?ed|aborted"
     "|.*exit (?:code|status) " SIGNAL_EXIT "))|WARNING: step_script could not run to completion",
     on_kill},
    /* Jenkins. */
    {"Build timed out \\(after |Build was aborted$|Finished: ABORTED$|Timeout has been exceeded$"
     "|Cancelling nested steps due to timeout|FATAL: command execution failed"
     "|ERROR: script returned exit code " SIGNAL_EXIT,
     on_kill},
    /* Buildbot. */
    {"command timed out: \\d+ seconds|command interrupted, attempting to kill"
     "|process killed by signal \\d|remoteFailed: ",
     on_kill},
    /* Slurm. */
    {"slurmstepd\\S*: error: .*(?: CANCELLED AT |oom[-_]kill)", on_kill},
    /* The shell and the kernel, out of memory. */
    {"Killed$|\\S+: line \\d+: +\\d+ Killed\\b"
     "|(?:\\[[^\\]]*\\] |.* kernel: )?(?:Memory cgroup o|O)ut of memory: Kill(?:ed)? process ",
     on_kill},
};

typedef struct {
    GRegex *rows[G_N_ELEMENTS(rows)];
    GRegex *any; /* spares most lines the rows */
} Compiled;

static void *compile_all(G_GNUC_UNUSED void *data)
{
    static Compiled all;
    g_autoptr(GString) any = g_string_new("(?!)");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *anchored = g_strdup_printf("^(?:%s)", rows[i].pattern);
        lb_regex(&all.rows[i], anchored);
        g_string_append_printf(any, "|%s", rows[i].pattern);
    }
    g_autofree char *anchored = g_strdup_printf("^(?:%s)", any->str);
    lb_regex(&all.any, anchored);
    return &all;
}

void lb_stops_read(LbStops *stops, const char *line)
{
    static GOnce once = G_ONCE_INIT;
    const Compiled *compiled = g_once(&once, compile_all, NULL);
    if (!g_regex_match(compiled->any, line, 0, NULL))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_auto(GStrv) groups = lb_regex_groups(compiled->rows[i], line);
        if (groups) {
            rows[i].handle(stops, line, groups);
            return;
        }
    }
}

void lb_stops_note_failed_test(LbStops *stops)
{
    stops->failed_test_steps += !stops->step_has_failed_tests;
    stops->tests_failed = stops->step_has_failed_tests = true;
    stops->make_level = 0;
}

const char *lb_stops_problem(const LbStops *stops)
{
    if (stops->killed)
        return stops->killed;
    return stops->is_probe ? NULL : stops->stopped;
}

void lb_stops_clear(LbStops *stops)
{
    g_free(stops->killed);
    g_free(stops->stopped);
    g_free(stops->failed_target);
}
