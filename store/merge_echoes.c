#include "store/merge_echoes.h"

#include "core/model/test_name.h"
#include "store/rows.h"

/* The ways in which two files can name one test. */
typedef enum {
    EXACT,
    WHOLE,      /* GoogleTest's `Math :: Add` */
    PATH,       /* without its suite */
    CTEST,      /* the path of `Math.Add :: Math.Add` */
    IN_PROGRAM, /* Catch2's `program.class :: case`, whatever the class */
} Spelling;

/* Each yields to the other formats, and to those above it. */
static const struct {
    LbFormat format;
    struct {
        Spelling own, other;
    } matches[2];
} echoing[] = {
    {LB_FORMAT_CATCH2_XML, {{IN_PROGRAM, IN_PROGRAM}, {PATH, CTEST}}},
    {LB_FORMAT_GTEST_LOG, {{WHOLE, CTEST}, {WHOLE, WHOLE}}},
    {LB_FORMAT_CATCH2_LOG, {{IN_PROGRAM, IN_PROGRAM}, {PATH, CTEST}}},
    {LB_FORMAT_CTEST_LOG, {{PATH, WHOLE}, {PATH, PATH}}},
    {LB_FORMAT_TAP, {{WHOLE, WHOLE}, {WHOLE, PATH}}},
};

/* From 1; 0 for a format that echoes none. */
static size_t turn_of(LbFormat format)
{
    for (size_t i = 0; i < G_N_ELEMENTS(echoing); i++)
        if (echoing[i].format == format)
            return i + 1;
    return 0;
}

/* Only a claim that agrees is an echo, so that dropping it hides nothing. */
static char outcome_of(LbStatus status)
{
    if (lb_status_failed(status) || status == LB_XFAIL)
        return 'F';
    return lb_status_passed(status) ? 'P' : 'S';
}

static void append_letters(GString *key, const char *from, const char *to)
{
    for (; from < to; from++)
        if (g_ascii_isalnum(*from) || (*from & 0x80))
            g_string_append_c(key, *from);
}

/* `name`, up to `end`, as `own` spells it, filed under `kind`. */
static char *key_of(const char *name, const char *end, Spelling own, Spelling kind, LbStatus status)
{
    const char *path = lb_name_path(name);
    GString *key = g_string_new(NULL);
    g_string_printf(key, "%d%c", kind, outcome_of(status));
    /* Catch2's console cannot tell an expected failure, and must not dispute one. */
    if (own == EXACT) {
        g_string_append_printf(key, "%d%s", lb_status_failed(status), name);
        return g_string_free(key, false);
    }
    const char *dot = own == IN_PROGRAM ? memchr(name, '.', (size_t)(path - name)) : NULL;
    if (own == WHOLE || own == IN_PROGRAM)
        append_letters(key, name, dot ? dot : path);
    append_letters(key, path, end);
    return g_string_free(key, false);
}

static void add_spelling(GHashTable *known, const char *name, Spelling kind, LbStatus status)
{
    g_hash_table_add(known, key_of(name, name + strlen(name), kind, kind, status));
}

static void add_spellings(GHashTable *known, const char *name, LbStatus status)
{
    enum { MOST_SECTIONS = 4 };
    const char *path = lb_name_path(name);
    g_autofree char *suite = lb_name_suite(name);
    for (Spelling kind = EXACT; kind <= IN_PROGRAM; kind++)
        if (kind != CTEST || lb_same(suite, path))
            add_spelling(known, name, kind, status);
    /* Catch2's JUnit has `case/section` for each section, and may lack the case. */
    int sections = 0;
    for (const char *slash = path; (slash = strchr(slash, '/')) && sections++ < MOST_SECTIONS;
         slash++) {
        g_hash_table_add(known, key_of(name, slash, PATH, PATH, status));
        g_hash_table_add(known, key_of(name, slash, IN_PROGRAM, IN_PROGRAM, status));
    }
}

static bool is_known(GHashTable *known, const char *name, Spelling own, Spelling other,
                     LbStatus status)
{
    g_autofree char *key = key_of(name, name + strlen(name), own, other, status);
    return g_hash_table_contains(known, key);
}

static void drop_echoes(const LbStoredSource *source, GHashTable *known, size_t others,
                        const GPtrArray *names)
{
    size_t row = turn_of(source->format) - 1, shared = 0;
    g_autoptr(GArray) kept = lb_rows_new();
    for (size_t i = 0; i < source->claims->len; i++) {
        const LbRow *claim = lb_row_at(source->claims, i);
        const char *name = names->pdata[claim->test];
        /* Under the same name it merges, and may add its output. */
        bool merges = is_known(known, name, EXACT, EXACT, claim->status), echoes = false;
        for (size_t j = 0; j < G_N_ELEMENTS(echoing[row].matches) && !merges; j++)
            echoes |= is_known(known, name, echoing[row].matches[j].own,
                               echoing[row].matches[j].other, claim->status);
        shared += merges || echoes;
        if (!echoes)
            g_array_append_val(kept, *claim);
    }
    /* A few names in common are chance. */
    if (shared * 2 > MIN(source->claims->len, others))
        g_array_append_vals(g_array_set_size(source->claims, 0), kept->data, kept->len);
}

static void drop_in_attempt(const GPtrArray *sources, const GPtrArray *names)
{
    size_t last_turn = 0, others = 0;
    bool mixed = false;
    LB_EACH (const LbStoredSource, source, sources) {
        last_turn = MAX(last_turn, turn_of(source->format));
        mixed |= source->format != ((LbStoredSource *)sources->pdata[0])->format;
    }
    g_autoptr(GHashTable) known = lb_table_new(NULL);
    for (size_t turn = 0; mixed && turn < last_turn; turn++) {
        LB_EACH (const LbStoredSource, source, sources)
            for (size_t i = 0; turn_of(source->format) == turn && i < source->claims->len; i++) {
                const LbRow *claim = lb_row_at(source->claims, i);
                add_spellings(known, names->pdata[claim->test], claim->status);
                /* Catch2's console shows it as a pass. */
                if (claim->status == LB_XPASS && source->format == LB_FORMAT_CATCH2_XML)
                    add_spelling(known, names->pdata[claim->test], IN_PROGRAM, LB_PASS);
                others++;
            }
        LB_EACH (const LbStoredSource, source, sources)
            if (turn_of(source->format) == turn + 1)
                drop_echoes(source, known, others, names);
    }
}

void lb_drop_echoes(LbStore *store, const GPtrArray *sources)
{
    g_autoptr(GPtrArray) attempt = g_ptr_array_new();
    for (size_t i = 0; i < sources->len; i++) {
        LbStoredSource *source = sources->pdata[i];
        const LbStoredSource *next = lb_array_at(sources, i + 1);
        if (source->claims->len)
            g_ptr_array_add(attempt, source);
        if (next && next->attempt == source->attempt)
            continue;
        drop_in_attempt(attempt, lb_store_test_names(store));
        g_ptr_array_set_size(attempt, 0);
    }
}
