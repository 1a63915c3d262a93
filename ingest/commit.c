#include "ingest/commit.h"

#include "core/base/json.h"
#include "core/base/options.h"
#include "core/base/text.h"
#include "ingest/place/strays.h"
#include "store/joins.h"
#include "store/put.h"
#include "store/read.h"
#include "store/store.h"
#include "store/trees.h"

static void put_trees(const LbGathering *gathering, const LbRequest *request, LbStore *store)
{
    /* A checkout is of one moment, so with a history of builds it describes the latest. */
    const LbArrival *latest = NULL;
    LB_EACH (const LbArrival, run, gathering->runs)
        if (run->run && (!latest || run->date > latest->date))
            latest = run;
    if (!latest && gathering->runs->len)
        return;
    LbArrival *alone = lb_request_arrival(request, NULL, "");
    LB_EACH (const LbTree, tree, gathering->trees)
        lb_store_put_tree(store, latest ? latest : alone, tree);
    lb_arrival_free(alone);
}

static void describe_run(const LbArrival *arrival, const LbRun *run, bool list,
                         LbNotifier *notifier)
{
    if (list)
        lb_notify(notifier, LB_NOTICE_NOTE, "%s, %s: %s, %s executed, %s failed%s", arrival->build,
                  arrival->lane, lb_count(run->tests, "test").text, lb_number(run->executed).text,
                  lb_number(run->failed).text,
                  arrival->new_files || !arrival->sources->len ? "" : " (nothing new)");
    LB_EACH (const char, note, arrival->notes)
        lb_notify(notifier, LB_NOTICE_NOTE, "%s, %s: %s", arrival->build, arrival->lane, note);
    LB_EACH (const char, warning, arrival->warnings)
        lb_notify(notifier, LB_NOTICE_WARNING, "%s, %s: %s", arrival->build, arrival->lane,
                  warning);
    bool said = false;
    LB_EACH (const LbSource, source, run->problem ? arrival->sources : NULL)
        said |= lb_json_text(source->facts, "problem") && lb_text_after(run->problem, source->name);
    if (run->problem && !said)
        lb_notify(notifier, LB_NOTICE_WARNING, "lane '%s' of build '%s' is incomplete: %s",
                  run->lane, arrival->build, run->problem);
    if (run->unnamed_tests)
        lb_notify(
            notifier, LB_NOTICE_WARNING,
            "lane '%s': the log counts %s without naming them; they are neither missing nor run. "
            "Add the runner's JSON or XML, or run lit without -s, or Catch2 with it",
            run->lane, lb_count(run->unnamed_tests, "test").text);
}

static void describe(const LbGathering *gathering, const GPtrArray *stored, bool quiet,
                     LbNotifier *notifier)
{
    enum { MOST_LISTED = 24 };
    g_autoptr(LbStrings) builds = lb_strings_new();
    size_t position = 0;
    LB_EACH (const LbArrival, arrival, gathering->runs) {
        if (!arrival->run)
            continue;
        describe_run(arrival, stored->pdata[position++], !quiet && stored->len <= MOST_LISTED,
                     notifier);
        lb_strings_add(builds, arrival->build);
    }
    if (quiet || !stored->len)
        return;
    lb_strings_sort(builds);
    g_autofree char *where = builds->len == 1
                                 ? g_strdup_printf("build '%s'", (char *)builds->pdata[0])
                                 : g_strdup(lb_count(builds->len, "build").text);
    lb_notify(notifier, LB_NOTICE_NOTE, "stored %s in %s, named by %s",
              lb_count(stored->len, "run").text, where,
              gathering->build_origin ? gathering->build_origin : "the export");
}

bool lb_commit(LbGathering *gathering, const LbRequest *request, const LbConfig *config,
               LbStore *store, LbCommitFinish finish, LbNotifier *notifier, GError **error)
{
    if (!lb_store_begin(store, true, error))
        return false;
    lb_notifier_hold(notifier);
    lb_admit_resultless(gathering, config, store, notifier);
    lb_store_put(store, gathering->runs, lb_options_has(request->options, "replace"), notifier);
    put_trees(gathering, request, store);
    lb_import_put_rest(gathering->import, store);
    finish(store, config);
    g_autoptr(GPtrArray) stored = g_ptr_array_new_with_free_func((GDestroyNotify)lb_run_free);
    LB_EACH (const LbArrival, arrival, gathering->runs)
        if (arrival->run)
            g_ptr_array_add(stored, lb_store_run(store, arrival->run));
    g_autofree char *joins = lb_suites_describe(lb_store_join(store, config));
    bool ended = lb_store_end(store, error);
    lb_notifier_release(notifier);
    if (!ended)
        return false;
    if (joins && !request->for_reading)
        lb_notify(notifier, LB_NOTICE_NOTE, "%s", joins);
    describe(gathering, stored, request->for_reading, notifier);
    LB_EACH (const LbTree, tree,
             gathering->runs->len || request->for_reading ? NULL : gathering->trees)
        lb_notify(notifier, LB_NOTICE_NOTE, "stored the test tree '%s'", tree->key);
    return true;
}
