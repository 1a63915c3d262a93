/* A script unpacks to {"tests": [[cell for each lane..., extra]], "texts": [text]}. A cell has the
 * fields below, cut short after its last known one; each but the time is an index into "texts". */
#include "report/site/test_scripts.h"

#include "audit/features/blockers.h"
#include "audit/features/citation.h"
#include "audit/features/smallest_change.h"
#include "audit/features/suspicion.h"
#include "audit/fleet/failure.h"
#include "audit/fleet/owners.h"
#include "core/base/date.h"
#include "core/cause/excerpt.h"
#include "core/model/test_name.h"
#include "core/model/tree_json.h"
#include "report/answers/citation.h"
#include "report/site/lane_cards.h"
#include "report/site/links.h"

enum { MOST_SCRIPTS = 96, FEWEST_TESTS = 400, LONGEST_OUTPUT = 16 * 1024 };

/* As CELL_FIELDS in templates/details.js. */
enum {
    MS,
    HISTORY,
    REASON,
    OUTPUT,
    CHANGE,
    DIRECTIVES,
    LAST_EXECUTED,
    SUSPICION,
    LAST_GOOD,
    FIRST_BAD,
    CAUSE,
    ISSUE,
    CELL_FIELDS
};

typedef struct {
    const LbGrid *grid;
    GString *tests, *texts;
    GHashTable *text_ids, *output_ids; /* by the text, and by the log's id */
    GHashTable *labels;                /* by LbEntry, or by LbBuild where the run is not known */
    uint32_t text_count;
    bool has_links;
} Writer;

static uint32_t add_text(Writer *writer, const char *text)
{
    lb_json_append_string(g_string_append_c(writer->texts, ','), text);
    return ++writer->text_count;
}

static uint32_t text_id(Writer *writer, const char *text)
{
    uint32_t id = text ? GPOINTER_TO_UINT(g_hash_table_lookup(writer->text_ids, text)) : 0;
    if (id || !text)
        return id;
    g_hash_table_insert(writer->text_ids, g_strdup(text), GUINT_TO_POINTER(add_text(writer, text)));
    return writer->text_count;
}

static uint32_t output_id(Writer *writer, uint32_t log)
{
    const LbHistory *history = writer->grid->site->history;
    void *id = log ? g_hash_table_lookup(writer->output_ids, GUINT_TO_POINTER(log)) : NULL;
    g_autofree char *output = id ? NULL : lb_store_blob(history->store, log);
    if (output) {
        g_autofree char *shown = lb_cause_shorten(output, LONGEST_OUTPUT, history->config);
        id = GUINT_TO_POINTER(add_text(writer, shown));
        g_hash_table_insert(writer->output_ids, GUINT_TO_POINTER(log), id);
    }
    return GPOINTER_TO_UINT(id);
}

static uint32_t taken_text_id(Writer *writer, char *text)
{
    g_autofree char *owned = text;
    return text_id(writer, owned);
}

/* The JSON of a BuildLabel in templates/details.js. */
static char *build_label(const LbSite *site, const LbBuild *build, const LbEntry *entry)
{
    json_auto_t *label =
        json_pack("{s:s, s:s, s:o}", "name", build->name, "day", lb_date_day(build->date).text,
                  "revisions", entry ? lb_revision_views(site, entry->run) : json_array());
    lb_view_take_href(label, "href", lb_build_href(site, build->name));
    return lb_json_dump(label);
}

static uint32_t build_id(Writer *writer, const LbGridLane *lane, LbWhen when)
{
    if (!when)
        return 0;
    const LbEntry *entry = lb_ledger_entry(lane->ledger, when);
    const LbBuild *build = lb_ledger_build(lane->ledger, when);
    void *key = entry ? (void *)entry : (void *)build;
    if (!g_hash_table_contains(writer->labels, key))
        g_hash_table_insert(writer->labels, key, build_label(writer->grid->site, build, entry));
    return text_id(writer, g_hash_table_lookup(writer->labels, key));
}

static bool expects_failure(const LbWindow *window, const LbColumn *column, uint32_t test,
                            const LbClause *clause)
{
    for (size_t i = 0; i < lb_probe_count(column); i++) {
        LbProbe probe = lb_probe_for(window, column, i, test);
        if (lb_probe_expects_failure(&probe, clause) != LB_FALSE)
            return true;
    }
    return false;
}

/* The numbers of the test's directives that are behind a skip, an XFAIL or an XPASS; or NULL. */
static char *deciding_directives(LbWindow *window, const LbColumn *column, uint32_t test)
{
    LbStatus status = lb_column_status(column, test);
    bool expected = status == LB_XFAIL || status == LB_XPASS, certain;
    if (!window->history->facts[test].test || (!expected && status != LB_UNSUPPORTED))
        return NULL;
    g_autoptr(GPtrArray) blockers = expected ? NULL : lb_blockers(window, column, test, &certain);
    g_autoptr(LbStrings) numbers = lb_strings_new();
    size_t number = 0;
    LB_EACH (const LbClause, clause, lb_clauses_of(window, test)) {
        if (expected ? expects_failure(window, column, test, clause)
                     : g_ptr_array_find(blockers, clause, NULL))
            lb_strings_printf(numbers, "%zu", number);
        number++;
    }
    return numbers->len ? lb_strings_join(numbers, ",", 0) : NULL;
}

static char *suspicion_text(LbWindow *window, const LbColumn *column, uint32_t test)
{
    g_autoptr(GPtrArray) unmet = lb_hollow_suspicion(window, column, test);
    if (!unmet)
        return NULL;
    g_autoptr(LbStrings) reasons = lb_strings_new();
    LB_EACH (const LbGuard, guard, unmet)
        lb_strings_printf(reasons, "%s:%d checks at run time for %s, which the lane lacks",
                          guard->file, guard->line, guard->feature);
    if (!unmet->len)
        lb_strings_add(reasons, "no RUN line seems to execute the program on this lane");
    return lb_strings_join(reasons, "; ", 0);
}

static void explain_result(Writer *writer, const LbColumn *column, uint32_t test, uint32_t *fields)
{
    const LbSite *site = writer->grid->site;
    LbWindow *window = site->window;
    const LbDetail detail = column->details[test];
    LbStatus status = lb_column_status(column, test);
    bool explained = status == LB_UNSUPPORTED && site->history->facts[test].test;
    fields[MS] = status ? (uint32_t)detail.ms + 1 : 0;
    fields[REASON] = explained ? taken_text_id(writer, lb_blockers_text(window, column, test))
                               : text_id(writer, lb_column_reason(window, column, test));
    fields[OUTPUT] = output_id(writer, detail.log);
    fields[CHANGE] =
        explained ? taken_text_id(writer, lb_smallest_change(window, column, test)) : 0;
    fields[DIRECTIVES] = taken_text_id(writer, deciding_directives(window, column, test));
    fields[SUSPICION] = taken_text_id(writer, suspicion_text(window, column, test));
    if (!lb_cell_failed(column->cells[test]))
        return;
    const LbIssue *issue = lb_issue_for(site->diff->issues, window, column, test);
    fields[CAUSE] = text_id(writer, lb_reason_signature(site->history, detail.reason, status));
    fields[ISSUE] = issue ? taken_text_id(writer, lb_issue_label(issue)) : 0;
}

static void add_cell(Writer *writer, const LbGridLane *lane, uint32_t test)
{
    const LbColumn *column = lane->column;
    const LbRecord *record = lb_ledger_record(lane->ledger, test);
    size_t builds = writer->grid->builds;
    uint32_t fields[CELL_FIELDS] = {0};
    if (lane->history)
        fields[HISTORY] = taken_text_id(writer, g_strndup(lane->history + test * builds, builds));
    if (column)
        explain_result(writer, column, test, fields);
    if (!column || !lb_column_executed(column, test))
        fields[LAST_EXECUTED] = build_id(writer, lane, record->executed);
    if (lb_record_is_failing(record)) {
        fields[LAST_GOOD] = build_id(writer, lane, record->good);
        fields[FIRST_BAD] = build_id(writer, lane, record->first_bad);
    }
    size_t count = CELL_FIELDS;
    while (count && !fields[count - 1])
        count--;
    g_string_append_c(writer->tests, '[');
    for (size_t i = 0; i < count; i++)
        lb_text_append_number(i ? g_string_append_c(writer->tests, ',') : writer->tests, fields[i]);
    g_string_append(writer->tests, "],");
}

static json_t *directive_json(const Writer *writer, uint32_t test, const LbClause *clause)
{
    const LbSite *site = writer->grid->site;
    const LbDirective *source = clause->source;
    g_autoptr(LbCitation) citation = lb_cite(site->history, test, clause);
    json_t *directive = lb_citation_json(citation);
    /* Where the tree lay on the machine that read it means nothing to a page's reader. */
    lb_json_set_text(directive, "file",
                     source->file ? source->file
                                  : lb_name_path(lb_history_name(site->history, test)));
    g_autofree char *url =
        writer->has_links ? lb_source_url(site, test, source->file, source->line) : NULL;
    lb_json_set_text(directive, "url", url);
    return directive;
}

static void add_extra(Writer *writer, uint32_t test)
{
    const LbSite *site = writer->grid->site;
    const LbTreeTest *facts = site->history->facts[test].test;
    g_autofree char *url = writer->has_links ? lb_source_url(site, test, NULL, 1) : NULL;
    g_autoptr(LbStrings) owners = lb_owners_of(site->history, test);
    if (!facts && !url && !owners->len) {
        g_string_append_c(writer->tests, '0');
        return;
    }
    json_auto_t *extra = json_pack("{s:s?, s:o, s:[], s:[]}", "url", url, "owners",
                                   lb_strings_json(owners), "directives", "guards");
    LB_EACH (const LbGuard, guard, lb_guards_of(facts))
        json_array_append_new(lb_json_list(extra, "guards"), lb_guard_json(guard));
    LB_EACH (const LbClause, clause, facts ? lb_clauses_of(site->window, test) : NULL)
        json_array_append_new(lb_json_list(extra, "directives"),
                              directive_json(writer, test, clause));
    g_autofree char *text = lb_json_dump(extra);
    g_string_append(writer->tests, text);
}

static GString *script_json(Writer *writer, size_t first, size_t end)
{
    writer->tests = g_string_new("{\"tests\":[");
    g_string_assign(writer->texts, "null");
    g_hash_table_remove_all(writer->text_ids);
    g_hash_table_remove_all(writer->output_ids);
    writer->text_count = 0;
    for (size_t row = first; row < end; row++) {
        uint32_t test = g_array_index(writer->grid->tests, uint32_t, row);
        g_string_append(writer->tests, row > first ? ",[" : "[");
        LB_EACH (const LbGridLane, lane, writer->grid->lanes)
            add_cell(writer, lane, test);
        add_extra(writer, test);
        g_string_append_c(writer->tests, ']');
    }
    g_string_append(g_string_append(writer->tests, "],\"texts\":["), writer->texts->str);
    return g_string_append(writer->tests, "]}");
}

size_t lb_tests_per_script(const LbGrid *grid)
{
    return MAX(grid->tests->len / MOST_SCRIPTS + 1, FEWEST_TESTS);
}

LbPacker *lb_test_scripts(const LbGrid *grid)
{
    size_t count = grid->tests->len, share = lb_tests_per_script(grid);
    g_autoptr(GString) texts = g_string_new(NULL);
    g_autoptr(GHashTable) text_ids = lb_table_new(NULL);
    g_autoptr(GHashTable) output_ids = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) labels = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GPtrArray) links = lb_config_sections(grid->site->history->config, "links");
    Writer writer = {.grid = grid,
                     .texts = texts,
                     .text_ids = text_ids,
                     .output_ids = output_ids,
                     .labels = labels,
                     .has_links = links->len > 0};
    LbPacker *packer = lb_packer_new("tests");
    for (size_t first = 0; first < count; first += share)
        lb_packer_add(packer, script_json(&writer, first, MIN(first + share, count)));
    return packer;
}
