#include "audit/answers/disables.h"

#include "audit/answers/disable_sites.h"
#include "audit/fleet/owners.h"
#include "core/base/date.h"

typedef struct {
    LbSurvey *survey;
    LbDisables *disables;
    GHashTable *closed;  /* by id, the trackers that have it */
    GHashTable *devices; /* by run */
    int64_t oldest;      /* in seconds; negative for no limit */
    bool has_ages, has_drivers;
} Inventory;

const char *lb_retry_name(LbRetry retry)
{
    static const char *const names[] = {"tracker-closed", "driver-changed", "passes-now", "old"};
    return names[retry];
}

static void free_disable(void *data)
{
    LbDisable *disable = data;
    g_free(disable->test);
    lb_citation_free(disable->citation);
    lb_tracker_free(disable->tracker);
    g_ptr_array_unref(disable->lanes);
    g_ptr_array_unref(disable->unknown_lanes);
    g_ptr_array_unref(disable->failing_on);
    g_ptr_array_unref(disable->owners);
    for (LbRetry retry = 0; retry < LB_RETRY_END; retry++)
        g_free(disable->retry[retry]);
    g_free(disable->last_executed.name);
    g_free(disable->becomes);
    g_free(disable->left);
    g_free(disable);
}

/* Takes the evidence. */
static void suggest_retry(LbDisable *disable, LbRetry retry, char *evidence)
{
    g_autofree char *added = evidence;
    const char *earlier = disable->retry[retry];
    if (disable->intended || lb_same(earlier, added))
        return;
    char *all = earlier ? g_strconcat(earlier, "; ", added, NULL) : g_steal_pointer(&added);
    g_free(disable->retry[retry]);
    disable->retry[retry] = all;
}

/* The driver that the site's device had in a run, or NULL. */
static const char *driver_in(Inventory *inventory, const LbRun *run, const LbSite *site)
{
    GPtrArray *devices = g_hash_table_lookup(inventory->devices, run);
    if (!devices) {
        devices = lb_store_devices(inventory->survey->history->store, run);
        g_hash_table_insert(inventory->devices, (void *)run, devices);
    }
    const char *driver = NULL;
    LB_EACH (const LbDevice, device, devices) {
        bool same = (site->alone && devices->len == 1) ||
                    lb_same(device->selector, site->probe.device->selector);
        if (same && lb_filled(device->driver) &&
            (!driver || lb_same(device->driver, site->probe.device->driver)))
            driver = device->driver;
    }
    return driver;
}

/* Since its last execution; for one that never executed, since the directive was written. */
static void check_driver(Inventory *inventory, LbDisable *disable, const LbSite *site,
                         const LbBuild *executed)
{
    const char *now = site->probe.device ? site->probe.device->driver : NULL;
    if (!lb_filled(now))
        return;
    inventory->has_drivers = true;
    const GPtrArray *entries = site->probe.column->lane->entries;
    size_t start = 0;
    LB_EACH (const LbEntry, entry, entries) {
        const LbBuild *build = entry->run->build;
        if (executed ? build->position <= executed->position
                     : build->date <= disable->clause->source->since)
            start = entry->position;
    }
    const char *then = NULL;
    for (; !then && start < entries->len; start++)
        then = driver_in(inventory, ((LbEntry *)entries->pdata[start])->run, site);
    if (then && !lb_same(then, now))
        suggest_retry(disable, LB_RETRY_DRIVER_CHANGED,
                      g_strdup_printf("%s went from driver %s to %s", site->lane, then, now));
}

static void read_history(Inventory *inventory, LbDisable *disable, const LbSite *site)
{
    const LbLedger *ledger = lb_ledger_of(inventory->survey->ledgers, site->probe.column->lane);
    const LbRecord *record = lb_ledger_record(ledger, disable->id);
    /* The lane's result is then that of its other devices. */
    bool dropped = !site->alone && lb_status_ran(lb_cell_status(site->cell)) &&
                   lb_cell_status(site->cell) != LB_XFAIL && lb_cell_status(site->cell) != LB_XPASS;
    LbDrop last = {.proved = record->executed, .was = record->proof};
    if (dropped)
        last = record->drop.devices ? record->drop : (LbDrop){0};
    const LbBuild *executed = lb_ledger_build(ledger, last.proved);
    LbStatus status = lb_cell_status(last.was);
    if (status == LB_XFAIL || (lb_status_failed(status) && status != LB_XPASS))
        lb_strings_add_once(disable->failing_on, site->lane);
    if (executed &&
        (!disable->last_executed.name || executed->date > disable->last_executed.date)) {
        g_free(disable->last_executed.name);
        disable->last_executed = lb_dated_build(executed);
        disable->last_status = status;
    }
    check_driver(inventory, disable, site, executed);
    if (disable->clause->kind == LB_DIRECTIVE_XFAIL && lb_cell_status(site->cell) == LB_XPASS &&
        !lb_cell_idle(site->cell) && lb_column_executed(site->probe.column, disable->id))
        suggest_retry(disable, LB_RETRY_PASSES_NOW, g_strdup_printf("it passes on %s", site->lane));
}

static void check_tracker(const Inventory *inventory, LbDisable *disable)
{
    const LbTracker *own = disable->tracker;
    LB_EACH (const LbTracker, closed, own ? g_hash_table_lookup(inventory->closed, own->id) : NULL)
        if (lb_trackers_match(own, closed))
            suggest_retry(disable, LB_RETRY_TRACKER_CLOSED, g_strdup("its tracker is closed"));
}

static void add_row(Inventory *inventory, uint32_t test, const GPtrArray *sites,
                    const GPtrArray *clauses, const LbClause *clause)
{
    const LbHistory *history = inventory->survey->history;
    LbDisable *disable = g_new(LbDisable, 1);
    *disable = (LbDisable){.test = g_strdup(lb_history_name(history, test)),
                           .citation = lb_cite(history, test, clause),
                           .tracker = lb_tracker_parse(clause->source->tracker),
                           .intended = clause->source->intended,
                           .lanes = lb_strings_new(),
                           .unknown_lanes = lb_strings_new(),
                           .failing_on = lb_strings_new(),
                           .owners = lb_owners_of(history, test),
                           .id = test,
                           .clause = clause,
                           .clauses = clauses};
    g_ptr_array_add(inventory->disables->rows, disable);
    LB_EACH (const LbSite, site, sites) {
        if (lb_disable_holds(site, clauses, clause) != LB_TRUE)
            continue;
        lb_strings_add_once(disable->lanes, site->lane);
        read_history(inventory, disable, site);
    }
    LB_EACH (const LbSite, site, sites)
        if (!lb_strings_have(disable->lanes, site->lane) &&
            lb_disable_holds(site, clauses, clause) == LB_UNKNOWN)
            lb_strings_add_once(disable->unknown_lanes, site->lane);
    lb_strings_sort(disable->lanes);
    check_tracker(inventory, disable);
    inventory->has_ages |= clause->source->since > 0;
    if (lb_disable_is_old(clause, history))
        suggest_retry(
            disable, LB_RETRY_OLD,
            g_strdup_printf("it is older than %s", lb_duration_text(inventory->oldest).text));
}

static void add_test(Inventory *inventory, uint32_t test)
{
    LbWindow *window = inventory->survey->window;
    const GPtrArray *clauses = lb_clauses_of_facts(window, window->history->facts[test].test);
    g_autoptr(GPtrArray) sites = NULL;
    LB_EACH (const LbClause, clause, clauses) {
        if (!lb_is_disable(clause, window->history->config))
            continue;
        sites = sites ? sites : lb_sites_of(window, test);
        add_row(inventory, test, sites, clauses, clause);
    }
}

static void list_unchecked(const Inventory *inventory, bool knows_closed)
{
    LbStrings *unchecked = inventory->disables->unchecked;
    if (!knows_closed)
        lb_strings_add(unchecked, "tracker-closed needs the closed trackers (--closed FILE)");
    if (!inventory->has_drivers)
        lb_strings_add(unchecked, "driver-changed needs the lanes' device listings");
    if (!inventory->survey->window->columns->len)
        lb_strings_add(unchecked, "passes-now needs results");
    if (inventory->oldest < 0)
        lb_strings_add(unchecked, "old needs max-disable-age in the config's [audit]");
    else if (!inventory->has_ages)
        lb_strings_add(unchecked, "old needs the test tree's git history");
}

LbDisables *lb_disables(LbSurvey *survey, const GPtrArray *closed)
{
    const LbHistory *history = survey->history;
    LbDisables *disables = g_new(LbDisables, 1);
    *disables = (LbDisables){.build = g_strdup(history->build->name),
                             .rows = g_ptr_array_new_with_free_func(free_disable),
                             .unchecked = lb_strings_new()};
    g_autoptr(GHashTable) by_id = lb_table_new((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) devices = lb_array_table();
    LB_EACH (LbTracker, tracker, closed)
        g_ptr_array_add(lb_array_named(by_id, tracker->id, NULL), tracker);
    Inventory inventory = {.survey = survey,
                           .disables = disables,
                           .closed = by_id,
                           .devices = devices,
                           .oldest = lb_max_disable_age(history->config)};
    g_autoptr(GArray) tests = g_array_new(false, false, sizeof(uint32_t));
    for (uint32_t test = 1; test < history->test_count; test++)
        if (history->facts[test].test && !history->facts[test].test->stray)
            g_array_append_val(tests, test);
    lb_history_sort_tests(history, tests);
    LB_EACH_TEST (test, tests)
        add_test(&inventory, test);
    list_unchecked(&inventory, closed != NULL);
    return disables;
}

void lb_disables_free(LbDisables *disables)
{
    if (!disables)
        return;
    g_free(disables->build);
    g_ptr_array_unref(disables->rows);
    g_ptr_array_unref(disables->unchecked);
    g_free(disables);
}

bool lb_disable_is_worth_retrying(const LbDisable *disable)
{
    for (LbRetry retry = 0; retry < LB_RETRY_END; retry++)
        if (disable->retry[retry])
            return true;
    return false;
}

static bool has_retry(const void *disable, G_GNUC_UNUSED const void *unused)
{
    return lb_disable_is_worth_retrying(disable);
}

void lb_disables_keep_retries(LbDisables *disables)
{
    disables->retry_only = true;
    disables->total = disables->rows->len;
    lb_array_keep(disables->rows, has_retry, NULL);
}

static bool cites(const void *disable, const void *tracker)
{
    return lb_trackers_match(((const LbDisable *)disable)->tracker, tracker);
}

LbDisables *lb_disables_of_tracker(LbSurvey *survey, const char *name)
{
    g_autoptr(LbTracker) tracker = lb_tracker_parse(name);
    if (!tracker)
        return NULL;
    g_autoptr(LbDisables) disables = lb_disables(survey, NULL);
    lb_array_keep(disables->rows, cites, tracker);
    g_ptr_array_set_size(disables->unchecked, 0);
    return disables->rows->len ? g_steal_pointer(&disables) : NULL;
}
