#include "core/model/unread.h"

#include "core/base/json.h"
#include "core/base/text.h"

enum { KEPT_NAMES = 40, KEPT_FAILURES = 1000, LONGEST_KEY = 120 };
enum { LISTED = 1, FAILED = 2 };

struct LbReadResults {
    GHashTable *marks; /* by key */
    int64_t tests, failures;
};

LbUnread lb_unread_new(const char *format)
{
    return (LbUnread){
        .format = format, .names = lb_table_new(NULL), .failures = lb_table_new(NULL)};
}

void lb_unread_clear(LbUnread *unread)
{
    g_clear_pointer(&unread->names, g_hash_table_unref);
    g_clear_pointer(&unread->failures, g_hash_table_unref);
    g_clear_pointer(&unread->stopped_at, g_free);
}

void lb_unread_note(LbUnread *unread, const char *name, bool failed)
{
    g_hash_table_add(unread->names, g_strdup(name));
    if (failed)
        g_hash_table_add(unread->failures, g_strdup(name));
}

int64_t lb_unread_tests(const LbUnread *unread)
{
    return MAX(unread->counted, g_hash_table_size(unread->names));
}

bool lb_unread_shows_trouble(const LbUnread *unread)
{
    return g_hash_table_size(unread->failures) || unread->counted_failures || unread->stopped_at;
}

static json_t *sample_of(GHashTable *set, size_t most)
{
    g_autoptr(GPtrArray) names = lb_sorted_keys(set);
    json_t *sample = json_array();
    size_t count = MIN(most, names->len);
    for (size_t i = 0; i < count; i++)
        json_array_append_new(sample, json_string(names->pdata[i * names->len / count]));
    return sample;
}

void lb_unread_keep(const LbUnread *unread, json_t *facts)
{
    json_array_append_new(lb_json_list(facts, "unread"),
                          json_pack("{s:s?, s:I, s:I, s:o, s:o, s:s?, s:b}", "format",
                                    unread->format, "tests", (json_int_t)lb_unread_tests(unread),
                                    "counted_failures", (json_int_t)unread->counted_failures,
                                    "names", sample_of(unread->names, KEPT_NAMES), "failures",
                                    sample_of(unread->failures, KEPT_FAILURES), "stopped_at",
                                    unread->stopped_at, "may_rename", unread->may_rename));
}

bool lb_facts_have_unread(const json_t *facts)
{
    return lb_json_count(facts, "unread") > 0;
}

bool lb_facts_raise_doubt(const json_t *facts)
{
    return lb_facts_have_unread(facts) || lb_json_text(facts, "problem");
}

const char *lb_unread_format(const json_t *facts)
{
    return lb_json_text(json_array_get(json_object_get(facts, "unread"), 0), "format");
}

static bool is_in_word(char c)
{
    return g_ascii_isalnum(c) || (c & 0x80);
}

/* Formats join a name's words in different ways, and some leave out the first. So a key is the
 * letters from the end backwards, and a name answers to the key at the start of each word. */
static bool extend_key(GString *key, const char *name, size_t *left)
{
    size_t before = key->len;
    while (*left && !is_in_word(name[*left - 1]))
        --*left;
    while (*left && is_in_word(name[*left - 1]) && key->len < LONGEST_KEY)
        g_string_append_c(key, g_ascii_tolower(name[--*left]));
    return key->len > before;
}

static char *key_of(const char *name)
{
    GString *key = g_string_new(NULL);
    for (size_t left = name ? strlen(name) : 0; extend_key(key, name, &left);)
        continue;
    return g_string_free(key, false);
}

LbReadResults *lb_read_results_new(void)
{
    LbReadResults *read = g_new0(LbReadResults, 1);
    read->marks = lb_table_new(g_free);
    return read;
}

void lb_read_results_free(LbReadResults *read)
{
    g_hash_table_unref(read->marks);
    g_free(read);
}

static void expect_name(LbReadResults *read, const json_t *name)
{
    g_hash_table_insert(read->marks, key_of(json_string_value(name)), g_new0(int, 1));
}

void lb_read_results_expect(LbReadResults *read, const json_t *facts)
{
    LB_EACH_JSON (unread, json_object_get(facts, "unread")) {
        LB_EACH_JSON (name, json_object_get(unread, "names"))
            expect_name(read, name);
        LB_EACH_JSON (name, json_object_get(unread, "failures"))
            expect_name(read, name);
        expect_name(read, json_object_get(unread, "stopped_at"));
    }
}

void lb_read_results_add(LbReadResults *read, const char *name, LbStatus status)
{
    if (!g_hash_table_size(read->marks))
        return;
    bool failed = lb_status_failed(status) || status == LB_FLAKYPASS || status == LB_XFAIL;
    read->tests++;
    read->failures += failed && status != LB_XFAIL;
    g_autoptr(GString) key = g_string_new(NULL);
    for (size_t left = strlen(name); extend_key(key, name, &left);) {
        int *marks = g_hash_table_lookup(read->marks, key->str);
        if (marks)
            *marks |= failed ? LISTED | FAILED : LISTED;
    }
}

static bool is_marked(const LbReadResults *read, const char *name, int mark)
{
    g_autofree char *key = key_of(name);
    const int *marks = g_hash_table_lookup(read->marks, key);
    return marks && (*marks & mark);
}

static bool lists_its_tests(const LbReadResults *read, const json_t *unread)
{
    size_t listed = 0, sampled = lb_json_count(unread, "names");
    LB_EACH_JSON (name, json_object_get(unread, "names"))
        listed += is_marked(read, json_string_value(name), LISTED);
    int64_t tests = lb_json_int(unread, "tests");
    /* A few names may be spelt in two ways, such as those with parameters. */
    return tests && tests <= read->tests &&
           (listed * 2 > sampled || !sampled || lb_json_flag(unread, "may_rename"));
}

/* NULL if nothing is lacking. */
static char *evidence_of_lack(const LbReadResults *read, const json_t *unread)
{
    LB_EACH_JSON (name, json_object_get(unread, "failures"))
        if (!is_marked(read, json_string_value(name), FAILED))
            return g_strdup_printf("the failure of '%s'", json_string_value(name));
    if (lb_json_int(unread, "counted_failures") > read->failures)
        return g_strdup("its failures");
    const char *last = lb_json_text(unread, "stopped_at");
    if (last && !is_marked(read, last, LISTED))
        return *last ? g_strdup_printf("'%s', at which it stops", last)
                     : g_strdup("the end of its run");
    return lists_its_tests(read, unread) ? NULL : g_strdup("all its tests");
}

char *lb_read_results_lack(const LbReadResults *read, const json_t *facts)
{
    LB_EACH_JSON (unread, json_object_get(facts, "unread")) {
        g_autofree char *evidence = evidence_of_lack(read, unread);
        const char *format = lb_json_text(unread, "format");
        if (evidence)
            return g_strdup_printf(
                "it holds results that litboard cannot read (%s), and no readable file shows %s",
                format ? format : "an unknown format", evidence);
    }
    return NULL;
}
