#include "api/questions.h"

#include "api/checkout.h"
#include "audit/answers/lift.h"
#include "core/base/option_names.h"
#include "ingest/closed_list.h"
#include "report/answers/disables.h"
#include "report/answers/patch.h"

typedef struct {
    LbBoard *board;
    const LbOptions *options;
    bool for_patch;
    GPtrArray *closed;     /* or NULL */
    GPtrArray *trees;      /* to read in place of the stored ones; else empty */
    const LbWindow *trial; /* or NULL */
} Request;

/* A lane that is named otherwise in the trial would silently prove nothing. */
static bool check_trial_lanes(const Request *request, const LbHistory *history, GError **error)
{
    g_autoptr(LbStrings) names = lb_strings_new();
    LB_EACH (const LbLane, lane, history->lanes)
        lb_strings_add(names, lane->name);
    g_autofree char *known = lb_strings_join(names, ", ", 8);
    LB_EACH (const LbColumn, column, request->trial->columns)
        if (!lb_strings_have(names, column->lane->name) && !column->devices->len)
            return lb_fail(error,
                           "--passed: the features of its lane '%s' are unknown; add them, or name "
                           "it after one of the fleet's lanes (%s) with its folder or --lane",
                           column->lane->name, *known ? known : "there are none");
    return true;
}

static void warn_if_still_patched(const Request *request, const LbHistory *history)
{
    g_autoptr(LbStrings) tests = lb_lifted_yet_failing(history, request->trees, request->trial);
    g_autofree char *names = lb_strings_join(tests, ", ", 3);
    if (tests->len)
        lb_notify(
            &request->board->notifier, LB_NOTICE_WARNING,
            "%s failed in the trial, and --tests no longer has the stored disable; if the trial's "
            "patch is still applied, take it out with 'patch -R -p1' and ask again",
            names);
}

/* After the survey, which learns the lanes' features from the tree that they really ran. */
static void exchange_trees(LbHistory *history, GPtrArray **trees)
{
    GPtrArray *stored = history->trees;
    history->trees = *trees;
    *trees = stored;
    g_free(history->facts);
    history->facts = lb_facts_index(history->trees, history->test_count);
}

static LbDisables *take_stock(Request *request, LbHistory *history, GError **error)
{
    if (!history->tree_build && !request->trees->len) {
        lb_fail(error,
                "disables needs lit's test tree; give --tests DIR, here or to 'litboard ingest'. "
                "For another runner, 'litboard audit' names the tests that ran nowhere");
        return NULL;
    }
    if (request->trial && !check_trial_lanes(request, history, error))
        return NULL;
    g_autoptr(LbLedgers) ledgers = lb_ledgers_new(history);
    g_autoptr(LbSurvey) survey = lb_survey_new(history, ledgers, LB_WINDOW_CURRENT);
    if (request->trial)
        warn_if_still_patched(request, history);
    if (request->trees->len)
        exchange_trees(history, &request->trees);
    LbDisables *disables = lb_disables(survey, request->closed);
    if (lb_options_has(request->options, "retry"))
        lb_disables_keep_retries(disables);
    if (request->trial)
        lb_lift_proved(disables, survey, request->trial);
    else if (request->for_patch)
        lb_lift_for_trial(disables, survey);
    return disables;
}

static LbDisables *read_tree_alone(Request *request, GError **error)
{
    g_autoptr(LbStore) store = NULL;
    g_autoptr(LbHistory) history =
        lb_checkout_history(request->board, request->trees, &store, error);
    g_ptr_array_set_size(request->trees, 0);
    return history ? take_stock(request, history, error) : NULL;
}

static LbDisables *read_board(Request *request, GError **error)
{
    LbBoard *board = request->board;
    bool in_memory = board->access == LB_ACCESS_MEMORY;
    /* A board in memory got its tree with its results. */
    if (!(in_memory && board->store) &&
        !lb_checkout_scan(board, request->options, request->trees, error))
        return NULL;
    if (request->trees->len && !board->store &&
        (in_memory || (!lb_options_has(request->options, "db") &&
                       !g_file_test(board->path, G_FILE_TEST_EXISTS))))
        return read_tree_alone(request, error);
    if (!lb_board_begin(board, false, error))
        return NULL;
    GError *cause = NULL;
    LbHistory *history = lb_board_history(board, request->options, request->trees, &cause);
    g_autoptr(LbDisables) disables = history ? take_stock(request, history, &cause) : NULL;
    lb_history_free(history);
    return lb_board_end(board, cause, error) ? g_steal_pointer(&disables) : NULL;
}

static LbDisables *read_beside(Request *request, LbBoard *trial, const LbOptions *options,
                               GError **error)
{
    g_autoptr(LbHistory) history = lb_board_history(trial, options, NULL, error);
    if (!history)
        return NULL;
    g_autoptr(LbSurvey) survey = lb_survey_new(history, NULL, LB_WINDOW_CURRENT);
    request->trial = survey->window;
    return read_board(request, error);
}

static LbDisables *read_with_trial(Request *request, GError **error)
{
    g_autoptr(LbOptions) options = lb_options_new();
    if (lb_options_has(request->options, "config"))
        lb_options_add(options, "config", lb_options_get(request->options, "config"));
    LB_EACH_STRING (name, lb_trial_options)
        LB_EACH (const char, value, lb_options_all(request->options, name))
            lb_options_add(options, name, value);
    g_autoptr(GPtrArray) paths = lb_strings_copy(lb_options_all(request->options, "passed"));
    g_ptr_array_add(paths, NULL);
    g_autoptr(LbBoard) board = lb_board_open(LB_ACCESS_MEMORY, options, error);
    if (!board)
        return NULL;
    lb_board_listen(board, request->board->notifier.listener, request->board->notifier.data);
    if (!lb_board_ingest(board, (const char *const *)paths->pdata, options, error) ||
        !lb_board_begin(board, false, error))
        return NULL;
    GError *cause = NULL;
    g_autoptr(LbDisables) disables = read_beside(request, board, options, &cause);
    return lb_board_end(board, cause, error) ? g_steal_pointer(&disables) : NULL;
}

static LbDisables *answer(LbBoard *board, const LbOptions *options, bool for_patch, GError **error)
{
    int grouping = LB_BY_TRACKER;
    g_autoptr(GPtrArray) closed = g_ptr_array_new_with_free_func((GDestroyNotify)lb_tracker_free);
    if (!lb_options_choice(options, "by", "tracker|test|lane", &grouping, error))
        return NULL;
    LB_EACH (const char, path, lb_options_all(options, "closed"))
        if (!lb_read_closed_list(path, closed, &board->notifier, error))
            return NULL;
    Request request = {.board = board,
                       .options = options,
                       .for_patch = for_patch,
                       .closed = lb_options_has(options, "closed") ? closed : NULL,
                       .trees = lb_trees_new()};
    LbDisables *disables = lb_options_has(options, "passed") ? read_with_trial(&request, error)
                                                             : read_board(&request, error);
    g_ptr_array_unref(request.trees);
    if (disables)
        disables->grouping = (LbDisableGrouping)grouping;
    return disables;
}

static void *ask(LbBoard *board, const LbOptions *options, G_GNUC_UNUSED LbOutcome *outcome,
                 GError **error)
{
    return answer(board, options, false, error);
}

static void *ask_for_patch(LbBoard *board, const LbOptions *options,
                           G_GNUC_UNUSED LbOutcome *outcome, GError **error)
{
    g_autoptr(LbDisables) disables =
        lb_checkout_is_patchable(options, error) ? answer(board, options, true, error) : NULL;
    if (!disables)
        return NULL;
    g_autoptr(GHashTable) said = lb_table_new(NULL);
    LB_EACH (const LbDisable, disable, disables->rows) {
        if (!disable->left)
            continue;
        const LbCitation *at = disable->citation;
        g_autofree char *note = g_strdup_printf("%s:%d: %s: %s stays: %s", at->file, at->line,
                                                at->directive, at->expression, disable->left);
        if (g_hash_table_add(said, g_strdup(note)))
            lb_notify(&board->notifier, LB_NOTICE_NOTE, "%s", note);
    }
    LB_EACH (const char, unchecked, disables->retry_only ? disables->unchecked : NULL)
        lb_notify(&board->notifier, LB_NOTICE_NOTE, "not checked: %s", unchecked);
    g_autoptr(GPtrArray) edits = lb_lift_edits(disables);
    if (!edits->len && disables->tried)
        lb_notify(&board->notifier, LB_NOTICE_NOTE,
                  "the trial proves no disable needless; it must run with the trial's patch "
                  "applied, and this command with it taken out");
    return lb_checkout_patch(board, options, edits);
}

const LbQuestion lb_disables_question = {"disables", ask, &lb_disables_form, true};
const LbQuestion lb_disables_patch_question = {"disables", ask_for_patch, &lb_patch_form, true};
