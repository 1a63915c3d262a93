#include "api/board.h"

#include "audit/answers/disables.h"
#include "audit/features/reach.h"
#include "audit/fleet/latest.h"
#include "core/base/date.h"
#include "ingest/commit.h"
#include "ingest/io/decode.h"
#include "store/joins.h"
#include <malloc.h>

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
    g_free(board->path);
    g_free(board);
}

static bool open_store(LbBoard *board, bool create, GError **error)
{
    if (!board->store)
        board->store = lb_store_open(
            board->path,
            board->access == LB_ACCESS_WRITE && !create ? LB_ACCESS_READ : board->access, error);
    return board->store != NULL;
}

static bool may_write(const LbBoard *board, GError **error)
{
    return board->access != LB_ACCESS_READ ||
           lb_fail(error, "%s: the board was opened only for reading", board->path);
}

bool lb_board_begin(LbBoard *board, bool writing, GError **error)
{
    if ((writing && !may_write(board, error)) || !open_store(board, false, error) ||
        !lb_store_begin(board->store, writing, error))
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

/* Of each branch that the runs went to. */
static bool warn_of_latest_builds(LbBoard *board, const GPtrArray *arrivals, GError **error)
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

bool lb_read_against(LbHistory *history, const LbOptions *options, const LbBuild **build,
                     GError **error)
{
    const char *name = lb_options_get(options, "against");
    *build = name ? lb_history_find_build(history, name, error) : NULL;
    if (*build && *build == history->build)
        return lb_fail(error, "--against names '%s', which is the build being read", name);
    return !name || *build;
}

static void finish_storing(LbStore *store, const LbConfig *config)
{
    lb_judge_reach(store, config);
    lb_record_disables(store, config);
}

/* What the parsers' threads allocated is not reused by this one. */
static void release_threads_memory(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

static bool ingest(LbBoard *board, const char *const *paths, const LbOptions *options,
                   GError **error)
{
    g_auto(LbRequest) request = {0};
    g_auto(LbGathering) gathering = {0};
    unsigned errors_before = board->notifier.errors;
    if (!lb_options_check(options, error) || !may_write(board, error) ||
        !lb_request_read(&request, options, error))
        return false;
    request.for_reading = board->access == LB_ACCESS_MEMORY;
    if (!*paths && !(lb_options_has(options, "tests") && request.build))
        return lb_fail(
            error, "give a PATH of results, or --tests DIR with the --build that it belongs to");
    if (!lb_gather(&gathering, paths, &request, board->config, &board->notifier, error))
        return false;
    release_threads_memory();
    /* A first ingest that finds nothing should leave no database behind. */
    bool worth_opening = gathering.runs->len || gathering.trees->len ||
                         !lb_import_is_empty(gathering.import) ||
                         lb_gathering_has_unread(&gathering) ||
                         (gathering.resultless->len &&
                          (request.for_reading || g_file_test(board->path, G_FILE_TEST_EXISTS)));
    if (worth_opening && (!open_store(board, true, error) ||
                          !lb_commit(&gathering, &request, board->config, board->store,
                                     request.for_reading ? lb_judge_reach : finish_storing,
                                     &board->notifier, error)))
        return false;
    if (worth_opening && !request.for_reading &&
        !warn_of_latest_builds(board, gathering.runs, error))
        return false;
    unsigned refused = board->notifier.errors - errors_before;
    if (refused)
        g_set_error(error, LB_ERROR, LB_ERROR_SOME_REFUSED, "%s refused",
                    lb_count(refused, "input").text);
    else if (*paths && !gathering.runs->len && lb_import_is_empty(gathering.import))
        return lb_fail(error, "%s: found no results there", *paths);
    return !refused;
}

bool lb_board_ingest(LbBoard *board, const char *const *paths, const LbOptions *options,
                     GError **error)
{
    bool done = ingest(board, paths, options, error);
    release_threads_memory();
    return done;
}
