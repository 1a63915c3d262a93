/* Storing results. */
#include "api/board.h"

#include "audit/answers/disable_view.h"
#include "audit/features/reach.h"
#include "ingest/commit.h"

#include <malloc.h>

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

/* A first ingest that finds nothing should leave no database behind. */
static bool is_worth_opening(const LbBoard *board, const LbGathering *gathering)
{
    if (gathering->runs->len || gathering->trees->len || !lb_import_is_empty(gathering->import) ||
        lb_gathering_has_unread(gathering))
        return true;
    return gathering->resultless->len &&
           (board->access == LB_ACCESS_MEMORY || g_file_test(board->path, G_FILE_TEST_EXISTS));
}

static bool commit(LbBoard *board, LbGathering *gathering, const LbRequest *request, GError **error)
{
    if (!lb_board_open_store(board, true, error) ||
        !lb_commit(gathering, request, board->config, board->store,
                   request->for_reading ? lb_judge_reach : finish_storing, &board->notifier, error))
        return false;
    LB_EACH (const char, folder, request->for_reading ? gathering->no_lanes : NULL)
        lb_strings_add(board->resultless, folder);
    return request->for_reading || lb_board_warn_of_latest_builds(board, gathering->runs, error);
}

static bool ingest(LbBoard *board, const char *const *paths, const LbOptions *options,
                   GError **error)
{
    g_auto(LbRequest) request = {0};
    g_auto(LbGathering) gathering = {0};
    unsigned errors_before = board->notifier.errors;
    if (!lb_options_check(options, error) || !lb_board_may_write(board, error) ||
        !lb_request_read(&request, options, error))
        return false;
    request.for_reading = board->access == LB_ACCESS_MEMORY;
    if (!*paths && !(lb_options_has(options, "tests") && request.build))
        return lb_fail(
            error, "give a PATH of results, or --tests DIR with the --build that it belongs to");
    if (!lb_gather(&gathering, paths, &request, board->config, &board->notifier, error))
        return false;
    release_threads_memory();
    if (is_worth_opening(board, &gathering) && !commit(board, &gathering, &request, error))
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
