#include "ingest/unread/records.h"

#include "core/base/text.h"
#include "core/model/unread.h"
#include "ingest/unread/shape.h"

enum { DEEPEST = 64, LONGEST_VALUE = 400 };

/* The worst last. */
typedef enum { NONE, OTHER, PASSED, FAILED } Outcome;

/* An object or an element. */
typedef struct {
    char *label; /* its key or tag */
    char *name;
    Outcome own, inherited; /* the second from a part that has no name */
    bool has_tests;
} Record;

struct LbForeignRecords {
    LbUnread unread;
    int64_t passes, failures; /* in so many words */
    bool is_xml;
    Record open[DEEPEST];
    size_t depth; /* may pass DEEPEST */
    GString *value, *key;
    char quote, previous;
    bool escaped, in_tag, labelled;
};

LbForeignRecords *lb_foreign_records_new(const char *format, bool is_xml)
{
    LbForeignRecords *records = g_new0(LbForeignRecords, 1);
    records->unread = lb_unread_new(format);
    records->is_xml = is_xml;
    records->value = g_string_new(NULL);
    records->key = g_string_new(NULL);
    return records;
}

static bool is_one_of(const char *word, const char *const *words)
{
    LB_EACH_STRING (known, words)
        if (g_ascii_strcasecmp(word, known) == 0)
            return true;
    return false;
}

#define IS_ONE_OF(word, ...) is_one_of(word, (const char *const[]){__VA_ARGS__, NULL})

static bool mentions(const char *text, const char *const *words)
{
    LB_EACH_STRING (word, words)
        if (text && strcasestr(text, word))
            return true;
    return false;
}

#define MENTIONS(text, ...) mentions(text, (const char *const[]){__VA_ARGS__, NULL})

static Outcome plain_outcome(const char *word)
{
    if (IS_ONE_OF(word, "pass", "passed"))
        return PASSED;
    return IS_ONE_OF(word, "fail", "failed", "crash", "crashed") ? FAILED : NONE;
}

/* Words that other things than tests have too, and so prove nothing. */
static Outcome loose_outcome(const char *word)
{
    if (IS_ONE_OF(word, "ok", "success", "skip", "skipped", "notsupported"))
        return OTHER;
    return IS_ONE_OF(word, "failure", "error", "timeout", "timedout", "incomplete", "abort",
                     "aborted", "broken", "dmesg-fail", "unexpectedpass")
               ? FAILED
               : NONE;
}

static Record *record_at(LbForeignRecords *records, size_t depth)
{
    return depth && depth <= DEEPEST ? &records->open[depth - 1] : NULL;
}

static void note(LbForeignRecords *records, const char *name, Outcome outcome)
{
    g_autofree char *valid = lb_text_line(name);
    lb_unread_note(&records->unread, valid, outcome == FAILED);
}

static void read_pair(LbForeignRecords *records, Record *record, const char *key, const char *value)
{
    if (!record || !*key || !*value)
        return;
    if (!record->name && IS_ONE_OF(key, "name", "test", "testname", "test_name", "test name",
                                   "title", "nodeid", "case", "testcase", "casepath")) {
        if (!records->is_xml || MENTIONS(record->label, "test", "case", "result", "check"))
            record->name = g_strdup(g_strrstr(value, "::") ? g_strrstr(value, "::") + 2 : value);
        return;
    }
    bool is_flag = IS_ONE_OF(key, "passed", "pass", "success", "test_case_success");
    if (is_flag && IS_ONE_OF(value, "true", "false"))
        value = g_ascii_tolower(*value) == 't' ? "pass" : "fail";
    Outcome plain = plain_outcome(value), outcome = plain ? plain : loose_outcome(value);
    if (!outcome)
        return;
    if (is_flag ||
        MENTIONS(key, "result", "status", "outcome", "verdict", "state", "action", "event", "code"))
        record->own = MAX(record->own, outcome);
    else if (plain && !records->is_xml && !records->unread.format)
        note(records, key, outcome);
    else
        return;
    records->passes += plain == PASSED;
    records->failures += plain == FAILED;
}

static void open_record(LbForeignRecords *records, const char *label)
{
    Record *record = record_at(records, ++records->depth);
    if (record)
        *record = (Record){.label = g_strdup(label)};
}

/* The root's name is the run's. */
static bool is_part_of_test(LbForeignRecords *records)
{
    for (size_t depth = 2; depth <= records->depth; depth++)
        if (record_at(records, depth)->name)
            return true;
    return false;
}

static void close_record(LbForeignRecords *records)
{
    Record *record = record_at(records, records->depth);
    records->depth -= records->depth > 0;
    if (!record)
        return;
    Record *parent = record_at(records, records->depth);
    Outcome outcome = record->own ? record->own : record->inherited;
    const char *name = record->name;
    if (!name && record->own && !records->is_xml && !is_part_of_test(records))
        name = record->label;
    bool is_test = outcome && lb_filled(name) && !record->has_tests;
    if (is_test)
        note(records, name, outcome);
    else if (outcome == FAILED && (!parent || record->has_tests))
        records->unread.counted_failures = 1;
    else if (outcome && parent)
        parent->inherited = outcome;
    if (parent)
        parent->has_tests |= is_test || record->has_tests;
    g_free(record->label);
    g_free(record->name);
}

static void append(LbForeignRecords *records, char c)
{
    if (records->value->len < LONGEST_VALUE)
        g_string_append_c(records->value, c);
}

static void take_key(LbForeignRecords *records)
{
    g_string_assign(records->key, records->value->str);
    g_string_truncate(records->value, 0);
}

static void end_pair(LbForeignRecords *records)
{
    read_pair(records, record_at(records, records->depth), records->key->str, records->value->str);
    g_string_truncate(records->key, 0);
    g_string_truncate(records->value, 0);
}

static void step_json(LbForeignRecords *records, char c)
{
    if (records->quote) {
        if (c == '"' && !records->escaped)
            records->quote = 0;
        else if (c != '\\' || records->escaped)
            append(records, c);
        records->escaped = c == '\\' && !records->escaped;
    } else if (c == '"') {
        records->quote = c;
    } else if (c == ':') {
        take_key(records);
    } else if (c == '{' || c == '}' || c == '[' || c == ']' || c == ',') {
        if (c == '{')
            open_record(records, records->key->str);
        end_pair(records);
        if (c == '}')
            close_record(records);
    } else if (!g_ascii_isspace(c)) {
        append(records, c);
    }
}

static void step_in_tag(LbForeignRecords *records, char c)
{
    bool ends_word = g_ascii_isspace(c) || c == '>' || c == '/';
    if (records->quote && c == records->quote) {
        end_pair(records);
        records->quote = '\0';
    } else if (records->quote || (!ends_word && !strchr("\"'=", c))) {
        append(records, c);
    } else if (c == '"' || c == '\'') {
        records->quote = c;
    } else if (c == '=') {
        take_key(records);
    } else if (!records->labelled) {
        open_record(records, records->value->str);
        g_string_truncate(records->value, 0);
        records->labelled = true;
    }
    if (c != '>' || records->quote)
        return;
    records->in_tag = false;
    g_string_truncate(records->value, 0);
    if (records->previous == '/')
        close_record(records);
}

static void step_xml(LbForeignRecords *records, char c)
{
    if (records->in_tag) {
        step_in_tag(records, c);
    } else if (records->previous == '<' && c == '/') {
        /* An element with only text in it is like an attribute of its parent. */
        const Record *record = record_at(records, records->depth);
        if (record)
            read_pair(records, record_at(records, records->depth - 1), record->label,
                      g_strchomp(records->value->str));
        close_record(records);
        g_string_truncate(records->value, 0);
    } else if (records->previous == '<' && g_ascii_isalpha(c)) {
        records->in_tag = true;
        records->labelled = false;
        g_string_append_c(g_string_truncate(records->value, 0), c);
    } else if (c != '<' && (records->value->len || !g_ascii_isspace(c))) {
        append(records, c);
    }
    records->previous = c;
}

void lb_foreign_records_read(LbForeignRecords *records, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        (records->is_xml ? step_xml : step_json)(records, bytes[i]);
}

void lb_foreign_records_keep(LbForeignRecords *records, json_t *facts)
{
    while (records->depth)
        close_record(records);
    int64_t tests = lb_unread_tests(&records->unread);
    if (records->unread.format ||
        (tests > 1 && lb_looks_like_results(records->passes, records->failures)))
        lb_unread_keep(&records->unread, facts);
}

void lb_foreign_records_free(LbForeignRecords *records)
{
    while (records->depth)
        close_record(records);
    lb_unread_clear(&records->unread);
    g_string_free(records->value, true);
    g_string_free(records->key, true);
    g_free(records);
}
