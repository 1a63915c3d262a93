#include "cli/run.h"

#include "cli/arguments.h"
#include "core/base/option_names.h"
#include "core/base/options.h"
#include "core/base/text.h"

#include <unistd.h>

void print_notice(LbNotice level, const char *text, G_GNUC_UNUSED void *unused)
{
    static const char *const labels[] = {"", "", "warning: ", "error: "};
    bool terminal = isatty(STDERR_FILENO);
    g_autofree char *shown = lb_text_without_ci_commands(text);
    if (level != LB_NOTICE_PROGRESS)
        (void)fprintf(stderr, "%slitboard: %s%s\n", terminal ? "\r\033[K" : "", labels[level],
                      shown);
    else if (terminal)
        (void)fprintf(stderr, "\r\033[K%s", text);
}

LbBoard *open_board(LbAccess access, const LbOptions *options, GError **error)
{
    LbBoard *board = lb_board_open(access, options, error);
    if (board)
        lb_board_listen(board, print_notice, NULL);
    return board;
}

bool ingest_paths(LbBoard *board, char **paths, const LbOptions *options, int *status,
                  GError **error)
{
    g_autoptr(GError) cause = NULL;
    bool done = lb_board_ingest(board, (const char *const *)paths, options, &cause);
    print_notice(LB_NOTICE_PROGRESS, "", NULL);
    *status = done ? 0 : EXIT_BAD_INPUT;
    if (done || cause->code == LB_ERROR_SOME_REFUSED)
        return true;
    g_propagate_error(error, g_steal_pointer(&cause));
    return false;
}

static bool takes_paths(const Command *command)
{
    for (size_t i = 0; i < G_N_ELEMENTS(command->options); i++)
        if (command->options[i] == path_options)
            return true;
    return false;
}

/* Whether an option that describes a PATH has something else to describe. */
static bool applies_without_paths(const Command *command, const LbOptions *options,
                                  const char *name)
{
    if (lb_same(name, "tests") || lb_same(name, "no-git"))
        return command->reads_tree_beside_database ||
               (lb_same(name, "no-git") && lb_options_has(options, "change"));
    return lb_options_has(options, "passed") && g_strv_contains(lb_trial_options, name);
}

static bool check_paths(const Command *command, char **paths, const LbOptions *options,
                        GError **error)
{
    if (!takes_paths(command))
        return expect_no_arguments(command, paths, error);
    for (const Option *option = path_options; option->name && !*paths; option++)
        if (lb_options_has(options, option->name) &&
            !applies_without_paths(command, options, option->name))
            return lb_fail(
                error,
                "--%s describes a PATH of results; give one, or give it to 'litboard ingest'",
                option->name);
    if (*paths && lb_options_has(options, "db") && !command->reads_paths_beside_database)
        return lb_fail(
            error,
            "give PATH or --db, not both: 'litboard ingest %s' first, then %s reads the database",
            *paths, command->name);
    return true;
}

static LbBoard *open_for_reading(const Command *command, char **paths, const LbOptions *options,
                                 int *status, GError **error)
{
    if (!check_paths(command, paths, options, error))
        return NULL;
    g_autoptr(LbBoard) board =
        open_board(*paths ? LB_ACCESS_MEMORY : LB_ACCESS_READ, options, error);
    if (board && *paths && !ingest_paths(board, paths, options, status, error))
        return NULL;
    return g_steal_pointer(&board);
}

static bool shows_colour(void)
{
    return isatty(STDOUT_FILENO) && !lb_filled(g_getenv("NO_COLOR")) &&
           !lb_same(g_getenv("TERM"), "dumb");
}

static int answer_from(LbBoard *board, const Command *command, LbOptions *options, GError **error)
{
    enum { AUTO, ALWAYS };
    int colour = AUTO;
    if (!board || !lb_options_choice(options, "color", "auto|always|never", &colour, error))
        return EXIT_BAD_INPUT;
    bool coloured = colour == ALWAYS || (colour == AUTO && shows_colour());
    lb_options_add(options, "color", coloured ? "always" : "never");
    g_autoptr(LbAnswer) answer = lb_board_ask(board, command->name, options, error);
    return answer && lb_answer_write(answer, options, stdout, error)
               ? (int)lb_answer_outcome(answer)
               : EXIT_BAD_INPUT;
}

/* A refused input has had its line already; that it left nothing to read needs no second one. */
static int after_refusal(int status, GError **error)
{
    if (status && g_error_matches(*error, LB_ERROR, LB_ERROR_NO_RESULTS))
        g_clear_error(error);
    return EXIT_BAD_INPUT;
}

int ask_board(LbAccess access, const Command *command, LbOptions *options, GError **error)
{
    g_autoptr(LbBoard) board = open_board(access, options, error);
    return answer_from(board, command, options, error);
}

int ask(const Command *command, char **paths, LbOptions *options, GError **error)
{
    int status = 0;
    g_autoptr(LbBoard) board = open_for_reading(command, paths, options, &status, error);
    int outcome = answer_from(board, command, options, error);
    return status ? after_refusal(status, error) : outcome;
}

int write_product(const Command *command, char **paths, LbOptions *options, GError **error)
{
    int status = 0;
    const char *output = lb_options_get(options, "output");
    if (!output) {
        lb_fail(error, "say where the %s goes, with -o", command->name);
        return EXIT_BAD_INPUT;
    }
    g_autoptr(LbBoard) board = open_for_reading(command, paths, options, &status, error);
    if (!board || !lb_board_write(board, command->name, output, options, error))
        return after_refusal(status, error);
    bool is_site = lb_same(command->name, "report") && g_file_test(output, G_FILE_TEST_IS_DIR);
    g_autofree char *path = g_build_filename(output, is_site ? "index.html" : NULL, NULL);
    if (!lb_same(output, "-"))
        lb_notify(&(LbNotifier){.listener = print_notice}, LB_NOTICE_NOTE, "wrote %s", path);
    return status;
}
