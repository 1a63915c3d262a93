#include "api/questions.h"

#include "audit/answers/prune.h"
#include "core/base/date.h"
#include "report/answers/prune.h"
#include "store/space.h"

typedef struct {
    LbBoard *board;
    LbRetention retention;
    const char *branch;
    LbPruneAnswer *answer; /* all that is to go, listed before any of it does */
} Job;

static bool read_retention(const LbOptions *options, LbRetention *retention, GError **error)
{
    *retention = (LbRetention){.older_than = -1,
                               .logs_older_than = -1,
                               .keep = -1,
                               .idle = -1,
                               .build = lb_options_get(options, "build"),
                               .lane = lb_options_get(options, "lane"),
                               .now = lb_date_now()};
    if (!lb_options_duration(options, "older-than", &retention->older_than, error) ||
        !lb_options_duration(options, "logs-older-than", &retention->logs_older_than, error) ||
        !lb_options_duration(options, "idle-branches", &retention->idle, error) ||
        !lb_options_number(options, "keep", &retention->keep, error))
        return false;
    bool by_age = retention->older_than >= 0 || retention->logs_older_than >= 0 ||
                  retention->keep >= 0 || retention->idle >= 0;
    if (by_age == (retention->build || retention->lane))
        return lb_fail(error, "give either --older-than, --keep, --logs-older-than or "
                              "--idle-branches; or else the --build or --lane to remove");
    return true;
}

/* Does up to `most` pieces of the work, and returns whether more remain. */
typedef bool (*Step)(Job *job, int64_t most);

static LbPruneAnswer *prune_up_to(const Job *job, int64_t most)
{
    return lb_prune(job->board->store, job->board->config, &job->retention, job->branch, most);
}

static bool remove_some(Job *job, int64_t most)
{
    /* A removal that runs out of room fails the queries after it, so it cannot make the list. */
    if (!job->answer)
        job->answer = prune_up_to(job, 0);
    g_autoptr(LbPruneAnswer) step = prune_up_to(job, most);
    return !step->is_done;
}

static bool sweep_some(Job *job, int64_t most)
{
    return lb_store_sweep(job->board->store, most);
}

static bool trim_some(Job *job, int64_t most)
{
    return lb_store_trim(job->board->store, most);
}

/* All in one transaction, if the disk has room for its journal. Otherwise in smaller ones, each of
 * which leaves the database whole. */
static bool work_through(Job *job, Step step, GError **error)
{
    enum { FIRST_SHARE = 4096, SHRINKING = 4 };
    for (int64_t most = G_MAXINT64;;) {
        if (!lb_board_begin(job->board, true, error))
            return false;
        bool more = step(job, most);
        g_autoptr(GError) failure = NULL;
        if (lb_board_end(job->board, NULL, &failure) && !more)
            return true;
        if (failure && (most == 1 || !lb_store_ran_out_of_space(job->board->store))) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return false;
        }
        if (failure)
            most = MIN(most / SHRINKING, FIRST_SHARE);
    }
}

/* Even when nothing was chosen, since an earlier prune may have been killed before this step. */
static bool give_space_back(Job *job, GError **error)
{
    g_autoptr(GError) failure = NULL;
    if (!work_through(job, sweep_some, error))
        return false;
    bool has_gaps = lb_prune_found_any(job->answer) || lb_store_has_free_pages(job->board->store);
    if (!has_gaps || lb_store_compact(job->board->store, &failure))
        return true;
    if (!lb_store_ran_out_of_space(job->board->store)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    lb_notify(&job->board->notifier, LB_NOTICE_NOTE,
              "the disk has no room to compact the database; later runs will fill its gaps");
    return work_through(job, trim_some, error);
}

static bool only_list(Job *job, GError **error)
{
    if (!lb_board_begin(job->board, false, error))
        return false;
    job->answer = prune_up_to(job, 0);
    job->answer->dry_run = true;
    return lb_board_end(job->board, NULL, error);
}

static bool check_found(const Job *job, GError **error)
{
    const char *lane = job->retention.lane;
    if (!(job->retention.build || lane) || lb_prune_found_any(job->answer))
        return true;
    if (job->answer->kept->len)
        return lb_fail(error, "the config keeps that build; see [prune]");
    if (lane && strchr(lane, '@'))
        return lb_fail(error, "no stored run matches; the targets of one suite are removed "
                              "together, by their lane's name without '@TARGET'");
    return lb_fail(error, "no stored run matches; 'litboard runs' lists them");
}

static bool carry_out(Job *job, bool dry, GError **error)
{
    if (!(dry ? only_list(job, error) : work_through(job, remove_some, error)) ||
        !check_found(job, error))
        return false;
    g_autofree char *future = lb_strings_join(job->answer->future, ", ", 5);
    if (*future)
        lb_notify(&job->board->notifier, LB_NOTICE_WARNING,
                  "kept %s dated in the future, and counted no age from there: %s",
                  lb_count(job->answer->future->len, "build").text, future);
    if (!dry && !give_space_back(job, error))
        return false;
    job->answer->bytes_after = lb_store_bytes(job->board->store);
    return true;
}

static void *ask(LbBoard *board, const LbOptions *options, G_GNUC_UNUSED LbOutcome *outcome,
                 GError **error)
{
    Job job = {.board = board, .branch = lb_options_get(options, "branch")};
    if (!read_retention(options, &job.retention, error))
        return NULL;
    if (job.retention.build || job.retention.lane)
        job.branch = lb_options_branch(options);
    if (!carry_out(&job, lb_options_has(options, "dry-run"), error))
        g_clear_pointer(&job.answer, lb_prune_answer_free);
    return job.answer;
}

const LbQuestion lb_prune_question = {"prune", ask, &lb_prune_form, true};
