#include "ingest/results/namesakes.h"

#include "core/model/spellings.h"

typedef enum { HOST, SUITE, INNER, FILE_NAME, FIELDS } Field;
/* More suites than that are a parameter's values, not a fleet. */
enum { MOST_DEVICES = 64 };

/* Equal texts are equal pointers. */
typedef struct {
    const char *fields[FIELDS];
    guint first; /* the first claim with its name, on its device once that is known */
} Case;

struct LbNamesakes {
    GArray *cases; /* by claim */
    GStringChunk *strings;
};

/* One host or suite. */
typedef struct {
    size_t cases;
    size_t shared;  /* those with a namesake in another */
    size_t retried; /* those that had failed in a larger one */
    bool is_device;
} Label;

static Case *case_at(const LbNamesakes *namesakes, size_t index)
{
    return &g_array_index(namesakes->cases, Case, index);
}

LbNamesakes *lb_namesakes_new(void)
{
    LbNamesakes *namesakes = g_new(LbNamesakes, 1);
    *namesakes = (LbNamesakes){g_array_new(false, false, sizeof(Case)), g_string_chunk_new(1024)};
    return namesakes;
}

void lb_namesakes_free(LbNamesakes *namesakes)
{
    g_array_unref(namesakes->cases);
    g_string_chunk_free(namesakes->strings);
    g_free(namesakes);
}

void lb_namesakes_add(LbNamesakes *namesakes, LbWhere where)
{
    Case added = {{where.host, where.suite, where.inner, where.file}, namesakes->cases->len};
    const Case *last = added.first ? case_at(namesakes, added.first - 1) : NULL;
    for (Field field = HOST; field < FIELDS; field++) {
        const char *text = added.fields[field] ? added.fields[field] : "";
        added.fields[field] = last && lb_same(last->fields[field], text)
                                  ? last->fields[field]
                                  : g_string_chunk_insert_const(namesakes->strings, text);
    }
    g_array_append_val(namesakes->cases, added);
}

/* Sets each case's `first`, and returns whether any two are namesakes. `devices` has each case's
 * device, or NULL. */
static bool link_namesakes(const LbNamesakes *namesakes, const LbSource *source,
                           char *const *devices)
{
    g_autoptr(GHashTable) firsts = lb_table_new(NULL);
    bool any = false;
    for (guint i = 0; i < source->claims->len; i++) {
        const LbClaim *claim = lb_source_claim(source, i);
        if (claim->status == LB_EXCLUDED)
            continue;
        g_autofree char *key = g_strconcat(claim->name, "\n", devices[i], NULL);
        void *first;
        bool is_known = g_hash_table_lookup_extended(firsts, key, NULL, &first);
        case_at(namesakes, i)->first = is_known ? GPOINTER_TO_UINT(first) : i;
        any |= is_known;
        if (!is_known)
            g_hash_table_insert(firsts, g_steal_pointer(&key), GUINT_TO_POINTER(i));
    }
    return any;
}

/* By claim: whether it is the first of namesakes that differ in the field. */
static bool *find_differences(const LbNamesakes *namesakes, Field field)
{
    bool *differs = g_new0(bool, namesakes->cases->len);
    for (guint i = 0; i < namesakes->cases->len; i++) {
        const Case *one = case_at(namesakes, i);
        differs[one->first] |= one->fields[field] != case_at(namesakes, one->first)->fields[field];
    }
    return differs;
}

static Label *label_of(GHashTable *labels, const Case *one, Field field)
{
    return g_hash_table_lookup(labels, one->fields[field]);
}

static GHashTable *count_labels(const LbNamesakes *namesakes, Field field)
{
    GHashTable *labels = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autofree bool *differs = find_differences(namesakes, field);
    for (guint i = 0; i < namesakes->cases->len; i++) {
        const Case *one = case_at(namesakes, i);
        if (!label_of(labels, one, field))
            g_hash_table_insert(labels, (void *)one->fields[field], g_new0(Label, 1));
        label_of(labels, one, field)->cases++;
        label_of(labels, one, field)->shared += differs[one->first];
    }
    return labels;
}

/* A host or suite that only ran another's failures again, or says that it is a retry, is taken to
 * be that other. */
static void absorb_retries(const LbNamesakes *namesakes, const LbSource *source, Field field)
{
    static GRegex *retry;
    g_autoptr(GHashTable) labels = count_labels(namesakes, field);
    for (guint i = 0; i < namesakes->cases->len; i++) {
        const Case *one = case_at(namesakes, i);
        Label *label = label_of(labels, one, field);
        label->retried +=
            lb_status_failed(lb_source_claim(source, one->first)->status) &&
            label_of(labels, case_at(namesakes, one->first), field)->cases > label->cases;
    }
    for (guint i = 0; i < namesakes->cases->len; i++) {
        Case *one = case_at(namesakes, i);
        const Label *label = label_of(labels, one, field);
        if (one->first != i &&
            (label->retried == label->cases ||
             g_regex_match(lb_regex(&retry, "(?i)(?<![a-z])(retry|re-?run|attempt)[\\W\\d_]*$"),
                           one->fields[field], 0, NULL)))
            memcpy(one->fields, case_at(namesakes, one->first)->fields, sizeof one->fields);
    }
}

/* A host may be one shard of a device, so one that shares its tests makes every host a device.
 * Suites are devices only if such suites make up most of the file. */
static void add_devices(const LbNamesakes *namesakes, Field field, char **devices)
{
    g_autoptr(GHashTable) labels = count_labels(namesakes, field);
    g_autoptr(GList) all = g_hash_table_get_values(labels);
    size_t count = 0, cases = 0;
    for (const GList *link = all; link; link = link->next) {
        Label *label = link->data;
        label->is_device = label->shared * 2 > label->cases;
        count += label->is_device;
        cases += label->is_device ? label->cases : 0;
    }
    if (!count)
        return;
    if (field != HOST && (count < 2 || count > MOST_DEVICES || cases * 2 <= namesakes->cases->len))
        return;
    for (guint i = 0; i < namesakes->cases->len; i++) {
        const Case *one = case_at(namesakes, i);
        if (field != HOST && !label_of(labels, one, field)->is_device)
            continue;
        g_autofree char *known = devices[i];
        devices[i] = known ? g_strconcat(known, "+", one->fields[field], NULL)
                           : g_strdup(one->fields[field]);
    }
}

/* Puts into the names of namesakes the fields in which they differ. */
static void qualify(const LbNamesakes *namesakes, LbSource *source)
{
    g_autofree bool *by_suite = find_differences(namesakes, SUITE);
    g_autofree bool *by_inner = find_differences(namesakes, INNER);
    g_autofree bool *by_file = find_differences(namesakes, FILE_NAME);
    const bool *differs[] = {[SUITE] = by_suite, [INNER] = by_inner, [FILE_NAME] = by_file};
    for (guint i = 0; i < namesakes->cases->len; i++) {
        const Case *one = case_at(namesakes, i);
        if (!by_suite[one->first] && !by_inner[one->first] && !by_file[one->first])
            continue;
        g_autoptr(LbStrings) places = lb_strings_new();
        for (Field field = SUITE; field < FIELDS; field++)
            if (differs[field][one->first] && *one->fields[field])
                lb_strings_add_once(places, one->fields[field]);
        LbClaim *claim = lb_source_claim(source, i);
        g_autofree char *place = lb_strings_join(places, ", ", 0);
        g_autofree char *name = lb_name_qualify(claim->name, place);
        if (places->len)
            lb_source_rename(source, claim, name);
    }
}

static LbSource *source_like(const LbSource *whole, const char *device)
{
    LbSource *part = lb_source_new(whole->path);
    part->name = lb_text_line(device);
    part->format = whole->format;
    json_decref(part->facts);
    part->facts = json_deep_copy(whole->facts);
    LB_EACH (const char, warning, whole->warnings)
        lb_source_warn(part, "%s", warning);
    return part;
}

/* Moves the claims into a source for each device. */
static void hand_out(LbReading *reading, char *const *devices)
{
    g_autoptr(GHashTable) parts = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < reading->source->claims->len; i++) {
        char *device = devices[i] ? devices[i] : "";
        LbSource *part = g_hash_table_lookup(parts, device);
        if (!part) {
            part = source_like(reading->source, device);
            g_hash_table_insert(parts, device, part);
            g_ptr_array_add(reading->by_device, part);
        }
        LbClaim *claim = lb_source_claim(reading->source, i);
        lb_source_add(part, *claim);
        claim->log = NULL;
    }
}

static bool lie_in_one_place(const LbNamesakes *namesakes)
{
    for (guint i = 1; i < namesakes->cases->len; i++)
        for (Field field = HOST; field < FIELDS; field++)
            if (case_at(namesakes, i)->fields[field] != case_at(namesakes, 0)->fields[field])
                return false;
    return true;
}

void lb_namesakes_separate(LbNamesakes *namesakes, LbReading *reading)
{
    LbSource *source = reading->source;
    g_autoptr(GPtrArray) by_case = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(by_case, (int)source->claims->len);
    char **devices = (char **)by_case->pdata;
    if (lie_in_one_place(namesakes) || !link_namesakes(namesakes, source, devices))
        return;
    absorb_retries(namesakes, source, SUITE);
    absorb_retries(namesakes, source, HOST);
    /* Suites first, since a CI's hosts often change their names from night to night. */
    add_devices(namesakes, SUITE, devices);
    link_namesakes(namesakes, source, devices);
    add_devices(namesakes, HOST, devices);
    link_namesakes(namesakes, source, devices);
    qualify(namesakes, source);
    bool has_devices = false;
    for (guint i = 0; i < by_case->len; i++)
        has_devices |= devices[i] != NULL;
    if (has_devices)
        hand_out(reading, devices);
}
