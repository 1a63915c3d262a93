#include "api/board.h"

#include "audit/fleet/latest.h"
#include "core/base/date.h"
#include "ingest/commit.h"
#include "ingest/io/decode.h"
#include "store/joins.h"

const char *lb_version(void)
{
    return LB_VERSION;
}

static LbConfig *load_config(const LbOptions *options, GError **error)
{
    const char *path = lb_options_get(options, "config");
    if (!path && !g_file_test("litboard.ini", G_FILE_TEST_EXISTS))
        return lb_config_new(NULL, "", error);
    path = path ? path : "litboard.ini";
    g_autofree char *text = lb_read_text_file(path, error);
    return text ? lb_config_new(text, path, error) : NULL;
}

static const char *database_path(const LbOptions *options)
{
    if (lb_options_has(options, "db"))
        return lb_options_get(options, "db");
    const char *from_environment = g_getenv("LITBOARD_DB");
    return lb_filled(from_environment) ? from_environment : "litboard.db";
}

LbBoard *lb_board_open(LbAccess access, const LbOptions *options, GError **error)
{
    if (!lb_options_check(options, error))
        return NULL;
    const char *path = database_path(options);
    if (!*path) {
        lb_fail(error, "--db is empty");
        return NULL;
    }
    LbConfig *config = load_config(options, error);
    if (!config)
        return NULL;
    LbBoard *board = g_new0(LbBoard, 1);
    board->access = access;
    board->config = config;
    board->resultless = lb_strings_new();
    board->path = g_strdup(path);
    return board;
}

void lb_board_listen(LbBoard *board, LbListener listener, void *data)
{
    board->notifier = (LbNotifier){.listener = listener, .data = data};
}

void lb_board_close(LbBoard *board)
{
    if (!board)
        return;
    lb_store_close(board->store);
    lb_config_free(board->config);
    g_ptr_array_unref(board->resultless);
    g_free(board->path);
    g_free(board);
}

bool lb_board_open_store(LbBoard *board, bool create, GError **error)
{
    if (!board->store)
        board->store = lb_store_open(
            board->path,
            board->access == LB_ACCESS_WRITE && !create ? LB_ACCESS_READ : board->access, error);
    return board->store != NULL;
}

bool lb_board_may_write(const LbBoard *board, GError **error)
{
    return board->access != LB_ACCESS_READ ||
           lb_fail(error, "%s: the board was opened only for reading", board->path);
}

bool lb_board_begin(LbBoard *board, bool writing, GError **error)
{
    if ((writing && !lb_board_may_write(board, error)) ||
        !lb_board_open_store(board, false, error) || !lb_store_begin(board->store, writing, error))
        return false;
    lb_notifier_hold(&board->notifier);
    return true;
}

bool lb_board_end(LbBoard *board, GError *cause, GError **error)
{
    g_autoptr(GError) owned = cause;
    bool ended = lb_store_end(board->store, error);
    lb_notifier_release(&board->notifier);
    if (!ended)
        return false;
    if (cause)
        g_propagate_error(error, g_steal_pointer(&owned));
    return !cause;
}

static void note_joins(LbBoard *board)
{
    g_autofree char *joins = lb_suites_describe(lb_store_join(board->store, board->config));
    if (joins)
        lb_notify(&board->notifier, LB_NOTICE_NOTE, "%s", joins);
}

LbHistory *lb_board_history(LbBoard *board, const LbOptions *options, GPtrArray *edited_trees,
                            GError **error)
{
    g_autofree char *branch = lb_text_line(lb_options_branch(options));
    g_autofree char *build =
        lb_options_has(options, "build") ? lb_text_line(lb_options_get(options, "build")) : NULL;
    LbHistory *history =
        build && !edited_trees && lb_options_has(options, "allow-missing")
            ? lb_history_even_if_missing(board->store, board->config, branch, build, error)
            : lb_history_load(board->store, board->config, branch, build, edited_trees, error);
    note_joins(board);
    return history;
}

static LbStrings *warn_of_build(LbBoard *board, const GPtrArray *builds, const LbBuild *judged,
                                const LbBuild *stored)
{
    LbStrings *warnings = lb_build_warnings(builds, judged, stored, lb_date_now());
    LB_EACH (const char, warning, warnings)
        lb_notify(&board->notifier, LB_NOTICE_WARNING, "%s", warning);
    return warnings;
}

LbStrings *lb_board_warn_of_build(LbBoard *board, const LbHistory *history,
                                  const LbOptions *options)
{
    return warn_of_build(board, history->builds, history->build,
                         lb_options_has(options, "build") ? NULL : lb_last_stored(history->builds));
}

bool lb_board_warn_of_latest_builds(LbBoard *board, const GPtrArray *arrivals, GError **error)
{
    json_auto_t *branches = json_object();
    LB_EACH (const LbArrival, arrival, arrivals)
        if (arrival->run)
            lb_json_set_flag(lb_json_child(branches, arrival->branch), arrival->build, true);
    if (!lb_board_begin(board, false, error))
        return false;
    const char *branch;
    json_t *arrived;
    json_object_foreach (branches, branch, arrived) {
        g_autoptr(GPtrArray) builds = lb_store_builds(board->store, branch);
        const LbBuild *stored = NULL, *judged = lb_latest_build(builds);
        LB_EACH (const LbBuild, build, builds)
            stored = lb_json_flag(arrived, build->name) ? build : stored;
        if (judged)
            g_ptr_array_unref(warn_of_build(board, builds, judged, stored));
    }
    return lb_board_end(board, NULL, error);
}
