#include "api/questions.h"

#include "audit/answers/prune.h"
#include "core/base/date.h"
#include "report/answers/prune.h"
#include "store/prune.h"

static bool read_retention(const LbOptions *options, LbRetention *retention, GError **error)
{
    *retention = (LbRetention){
        -1,           -1, -1, lb_options_get(options, "build"), lb_options_get(options, "lane"),
        lb_date_now()};
    if (!lb_options_duration(options, "older-than", &retention->older_than, error) ||
        !lb_options_duration(options, "logs-older-than", &retention->logs_older_than, error) ||
        !lb_options_number(options, "keep", &retention->keep, error))
        return false;
    bool by_age =
        retention->older_than >= 0 || retention->logs_older_than >= 0 || retention->keep >= 0;
    if (by_age == (retention->build || retention->lane))
        return lb_fail(error, "give either --older-than, --keep or --logs-older-than; or else the "
                              "--build or --lane to remove");
    return true;
}

static void *ask(LbBoard *board, const LbOptions *options, G_GNUC_UNUSED LbOutcome *outcome,
                 GError **error)
{
    LbRetention retention;
    bool dry = lb_options_has(options, "dry-run");
    if (!read_retention(options, &retention, error) || !lb_board_begin(board, !dry, error))
        return NULL;
    bool wrong = retention.build || retention.lane;
    const char *branch = wrong ? lb_options_branch(options) : lb_options_get(options, "branch");
    g_autoptr(LbPruneAnswer) answer =
        lb_prune(board->store, board->config, &retention, branch, dry);
    g_autofree char *future = lb_strings_join(answer->future, ", ", 5);
    if (answer->future->len)
        lb_notify(&board->notifier, LB_NOTICE_WARNING,
                  "kept %s dated in the future, and counted no age from there: %s",
                  lb_count(answer->future->len, "build").text, future);
    GError *cause = NULL;
    if (wrong && !lb_prune_found_any(answer) && !answer->kept->len && retention.lane &&
        strchr(retention.lane, '@'))
        lb_fail(&cause, "no stored run matches; the targets of one suite are removed together, by "
                        "their lane's name without '@TARGET'");
    else if (wrong && !lb_prune_found_any(answer))
        lb_fail(&cause, "%s",
                answer->kept->len ? "the config keeps that build; see [prune]"
                                  : "no stored run matches; 'litboard runs' lists them");
    if (!lb_board_end(board, cause, error) ||
        (lb_prune_found_any(answer) && !dry && !lb_store_shrink(board->store, error)))
        return NULL;
    answer->bytes_after = lb_store_bytes(board->store);
    return g_steal_pointer(&answer);
}

const LbQuestion lb_prune_question = {"prune", ask, &lb_prune_form, true};
