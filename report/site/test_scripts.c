/* Each test's details, in a few compressed scripts that pages load when they need one.
 * A script unpacks to {"tests": [[cell for each lane..., extra]], "texts": [text]}, where a cell is
 * [ms, reason, output, history, last good, first bad, smallest change, last executed], cut short
 * after its last known value, and each text is an index into "texts". See templates/data.js. */
#include "report/site/test_scripts.h"

#include "audit/features/blockers.h"
#include "audit/features/citation.h"
#include "audit/ledger/ledger.h"
#include "core/model/tree_json.h"
#include "report/site/history_codes.h"
#include "report/site/links.h"

#define ZLIB_CONST
#include "core/cause/excerpt.h"
#include "report/answers/citation.h"
#include <zlib.h>

enum { MOST_SCRIPTS = 96, FEWEST_TESTS = 400, LONGEST_OUTPUT = 16 * 1024, CELL_FIELDS = 8 };

typedef struct {
    LbLane *lane;
    const LbColumn *column;
    const LbLedger *ledger;
    char *history;      /* `builds` codes for each test id */
    GHashTable *labels; /* by LbWhen: the build's name, with its revisions */
} Lane;

typedef struct {
    const LbSite *site;
    GArray *lanes;
    size_t builds;
    bool *moved; /* by test id */
    GString *tests, *texts;
    GHashTable *text_ids;
    uint32_t text_count;
    bool has_links;
} Writer;

static int append_bytes(const char *bytes, size_t size, void *out)
{
    g_string_append_len(out, bytes, (gssize)size);
    return 0;
}

static void append_string(GString *out, const char *text)
{
    json_auto_t *string = json_string(text);
    json_dump_callback(string ? string : json_null(), append_bytes, out, JSON_ENCODE_ANY);
}

/* printf would take longer than everything else here together. */
static void append_number(GString *out, uint32_t number)
{
    if (number >= 10)
        append_number(out, number / 10);
    g_string_append_c(out, (char)('0' + number % 10));
}

static uint32_t text_id(Writer *writer, const char *text)
{
    uint32_t id = text ? GPOINTER_TO_UINT(g_hash_table_lookup(writer->text_ids, text)) : 0;
    if (id || !text)
        return id;
    append_string(g_string_append_c(writer->texts, ','), text);
    g_hash_table_insert(writer->text_ids, g_strdup(text), GUINT_TO_POINTER(++writer->text_count));
    return writer->text_count;
}

static uint32_t taken_text_id(Writer *writer, char *text)
{
    g_autofree char *owned = text;
    return text_id(writer, owned);
}

static uint32_t build_id(Writer *writer, const Lane *lane, LbWhen when)
{
    void *key = GUINT_TO_POINTER(when);
    if (when && !g_hash_table_contains(lane->labels, key)) {
        const LbEntry *entry = lb_ledger_entry(lane->ledger, when);
        const char *build = lb_ledger_build(lane->ledger, when)->name;
        g_autoptr(GPtrArray) revisions =
            entry ? lb_store_revisions(writer->site->history->store, entry->run) : NULL;
        g_autofree char *commits = lb_revisions_text(revisions);
        g_hash_table_insert(lane->labels, key,
                            *commits ? g_strdup_printf("%s (%s)", build, commits)
                                     : g_strdup(build));
    }
    return text_id(writer, g_hash_table_lookup(lane->labels, key));
}

static void add_cell(Writer *writer, const Lane *lane, uint32_t test)
{
    LbWindow *window = writer->site->window;
    const LbColumn *column = lane->column;
    const LbRecord *record = lb_ledger_record(lane->ledger, test);
    const LbRow row = column ? column->rows[test] : (LbRow){0};
    bool explained = row.status == LB_UNSUPPORTED && window->history->facts[test].test;
    bool failing = lb_record_is_failing(record);
    g_autofree char *output = lb_store_blob(window->history->store, row.log);
    g_autofree char *history =
        lane->history ? g_strndup(lane->history + (size_t)test * writer->builds, writer->builds)
                      : NULL;
    uint32_t fields[CELL_FIELDS] = {row.status ? (uint32_t)row.ms + 1 : 0};
    fields[1] = explained ? taken_text_id(writer, lb_blockers_text(window, column, test))
                          : text_id(writer, column ? lb_column_reason(window, column, test) : NULL);
    fields[2] = output ? taken_text_id(writer, lb_cause_shorten(output, LONGEST_OUTPUT,
                                                                window->history->config))
                       : 0;
    fields[3] = text_id(writer, history);
    fields[4] = build_id(writer, lane, failing ? record->good : 0);
    fields[5] = build_id(writer, lane, failing ? record->first_bad : 0);
    fields[6] = explained ? taken_text_id(writer, lb_smallest_change(window, column, test)) : 0;
    fields[7] =
        build_id(writer, lane, column && lb_column_executed(column, test) ? 0 : record->executed);
    size_t count = CELL_FIELDS;
    while (count && !fields[count - 1])
        count--;
    g_string_append_c(writer->tests, '[');
    for (size_t i = 0; i < count; i++)
        append_number(i ? g_string_append_c(writer->tests, ',') : writer->tests, fields[i]);
    g_string_append(writer->tests, "],");
}

static void add_extra(Writer *writer, uint32_t test)
{
    const LbSite *site = writer->site;
    const LbTreeTest *facts = site->history->facts[test].test;
    g_autofree char *url = writer->has_links ? lb_source_url(site, test, NULL, 1) : NULL;
    if (!facts && !url && !writer->moved[test]) {
        g_string_append_c(writer->tests, '0');
        return;
    }
    json_auto_t *extra =
        json_pack("{s:s?, s:[], s:[], s:[]}", "url", url, "former", "directives", "guards");
    if (!lb_guards_of(facts))
        json_object_set_new(extra, "guards", json_null());
    LB_EACH (const LbGuard, guard, lb_guards_of(facts))
        json_array_append_new(lb_json_list(extra, "guards"), lb_guard_json(guard));
    g_autoptr(GPtrArray) former = writer->moved[test] ? lb_former_names(site->ledgers, test) : NULL;
    LB_EACH (const char, name, former)
        lb_json_add_text(lb_json_list(extra, "former"), name);
    LB_EACH (const LbClause, clause, facts ? lb_clauses_of(site->window, test) : NULL) {
        g_autoptr(LbCitation) citation = lb_cite(site->history, test, clause);
        json_t *directive = lb_citation_json(citation);
        g_autofree char *line_url =
            url ? lb_source_url(site, test, clause->source->file, clause->source->line) : NULL;
        lb_json_set_text(directive, "url", line_url);
        json_array_append_new(lb_json_list(extra, "directives"), directive);
    }
    g_autofree char *text = lb_json_dump(extra);
    g_string_append(writer->tests, text);
}

static void clear_lane(void *data)
{
    g_free(((Lane *)data)->history);
    g_hash_table_unref(((Lane *)data)->labels);
}

static void prepare_lanes(Writer *writer)
{
    const LbHistory *history = writer->site->history;
    g_array_set_clear_func(writer->lanes, clear_lane);
    LB_EACH (LbLane, lane, history->lanes) {
        if (!lb_site_shows_lane(writer->site, lane))
            continue;
        const LbLedger *ledger = lb_ledger_of(writer->site->ledgers, lane);
        Lane prepared = {lane, lb_window_column(writer->site->window, lane->name), ledger,
                         writer->builds > 1 ? lb_history_codes(ledger, writer->builds) : NULL,
                         g_hash_table_new_full(NULL, NULL, NULL, g_free)};
        g_array_append_val(writer->lanes, prepared);
        for (size_t i = 0; i < ledger->state->moves->len; i++)
            writer->moved[g_array_index(ledger->state->moves, LbMove, i).to] = true;
    }
}

/* Replaces a script's JSON with that JSON deflated, in base64. */
static void compress_script(void *data, G_GNUC_UNUSED void *unused)
{
    GString *script = data;
    uLongf size = compressBound(script->len);
    g_autofree Bytef *packed = g_malloc(size);
    compress2(packed, &size, (const Bytef *)script->str, script->len, Z_BEST_SPEED);
    g_autofree char *encoded = g_base64_encode(packed, size);
    g_string_assign(script, encoded);
}

GPtrArray *lb_test_scripts(const LbSite *site, size_t *tests_per_script)
{
    const GArray *tests = site->window->tests;
    g_autoptr(GArray) lanes = g_array_new(false, false, sizeof(Lane));
    g_autofree bool *moved = g_new0(bool, site->history->test_count);
    g_autoptr(GString) texts = g_string_new(NULL);
    g_autoptr(GHashTable) text_ids = lb_table_new(NULL);
    g_autoptr(GPtrArray) links = lb_config_sections(site->history->config, "links");
    Writer writer = {
        site,     lanes, site->history->build->position + 1 - lb_first_history_build(site->history),
        moved,    NULL,  texts,
        text_ids, 0,     links->len > 0};
    prepare_lanes(&writer);
    *tests_per_script = MAX(tests->len / MOST_SCRIPTS + 1, FEWEST_TESTS);
    GPtrArray *scripts = g_ptr_array_new();
    GThreadPool *pool =
        g_thread_pool_new(compress_script, NULL, (int)g_get_num_processors(), true, NULL);
    for (size_t first = 0; first < tests->len; first += *tests_per_script) {
        writer.tests = g_string_new("{\"tests\":[");
        g_string_assign(texts, "null");
        g_hash_table_remove_all(text_ids);
        writer.text_count = 0;
        for (size_t i = first; i < MIN(first + *tests_per_script, tests->len); i++) {
            g_string_append(writer.tests, i > first ? ",[" : "[");
            for (size_t lane = 0; lane < lanes->len; lane++)
                add_cell(&writer, &g_array_index(lanes, Lane, lane),
                         g_array_index(tests, uint32_t, i));
            add_extra(&writer, g_array_index(tests, uint32_t, i));
            g_string_append_c(writer.tests, ']');
        }
        g_string_append(g_string_append(g_string_append(writer.tests, "],\"texts\":["), texts->str),
                        "]}");
        g_ptr_array_add(scripts, writer.tests);
        g_thread_pool_push(pool, writer.tests, NULL);
    }
    g_thread_pool_free(pool, false, true);
    for (guint i = 0; i < scripts->len; i++) {
        g_autofree char *opening = g_strdup_printf("(window.litboardData ||= {}).tests%u = \"", i);
        g_string_append(g_string_prepend(scripts->pdata[i], opening), "\";\n");
    }
    return scripts;
}
