#include "ingest/tree/suite_config.h"

#include "core/base/strings.h"
#include "core/base/text.h"
#include "ingest/tree/explanation.h"
#include "ingest/tree/python.h"

typedef struct {
    LbFolderSettings *settings;
    const LbStatement *statement;
    const char *file;
    const LbConfig *config;
    const char *value;
    const GPtrArray *strings; /* the literals in the value */
    bool literal;             /* it has nothing else */
    bool replaces;            /* `=`, not an addition */
} Assignment;

LbFolderSettings *lb_folder_settings_new(const LbFolderSettings *parent)
{
    static const LbFolderSettings empty;
    if (!parent)
        parent = &empty;
    LbFolderSettings *settings = g_new(LbFolderSettings, 1);
    *settings = (LbFolderSettings){
        .name = g_strdup(parent->name),
        .suffixes = parent->suffixes ? lb_strings_copy(parent->suffixes) : NULL,
        .excludes = lb_strings_copy(parent->excludes),
        .maybe_excludes = lb_strings_copy(parent->maybe_excludes),
        .gates = g_ptr_array_new_with_free_func((GDestroyNotify)lb_directive_free),
        .features = lb_table_new(NULL),
        .optional = parent->optional,
    };
    LB_EACH (const LbDirective, gate, parent->gates)
        g_ptr_array_add(settings->gates, lb_directive_copy(gate));
    g_autoptr(GPtrArray) features = parent->features ? lb_sorted_keys(parent->features) : NULL;
    LB_EACH (const char, name, features)
        g_hash_table_insert(settings->features, g_strdup(name),
                            g_hash_table_lookup(parent->features, name));
    return settings;
}

void lb_folder_settings_free(LbFolderSettings *settings)
{
    g_free(settings->name);
    g_clear_pointer(&settings->suffixes, g_ptr_array_unref);
    g_ptr_array_unref(settings->excludes);
    g_ptr_array_unref(settings->maybe_excludes);
    g_ptr_array_unref(settings->gates);
    g_hash_table_unref(settings->features);
    g_free(settings);
}

static void add_gate(const Assignment *assignment, const char *keyword, const char *expression,
                     bool uncertain)
{
    LbDirective *gate = lb_directive_new(keyword, expression, assignment->statement->line);
    gate->file = g_strdup(assignment->file);
    gate->uncertain = uncertain;
    lb_directive_explain(gate, assignment->statement->comment, assignment->config);
    g_ptr_array_add(assignment->settings->gates, gate);
}

/* Inherited gates go if they are surely replaced, and become uncertain if they may be. */
static void withdraw_gates(const Assignment *assignment, const char *keyword, bool surely)
{
    GPtrArray *gates = assignment->settings->gates;
    for (unsigned i = gates->len; i-- > 0;) {
        LbDirective *gate = gates->pdata[i];
        if (!lb_same(gate->keyword, keyword))
            continue;
        if (surely)
            g_ptr_array_remove_index(gates, i);
        else
            gate->uncertain = true;
    }
}

static void set_unsupported(const Assignment *assignment)
{
    const char *condition = assignment->statement->condition;
    bool always = lb_same(condition, "");
    if (lb_same(assignment->value, "True")) {
        add_gate(assignment, LB_FOLDER_GATE, lb_filled(condition) ? condition : "true", !condition);
        return;
    }
    withdraw_gates(assignment, LB_FOLDER_GATE, always);
    g_autofree char *own = always ? lb_python_condition(assignment->value) : NULL;
    if (!lb_same(assignment->value, "False"))
        add_gate(assignment, LB_FOLDER_GATE, own ? own : "true", !own);
}

/* An item of a list that is only added to under `condition`. */
static char *under_condition(const char *condition, const char *item, bool is_required)
{
    if (!lb_filled(condition))
        return g_strdup(item);
    return g_strdup_printf(is_required ? "!(%s) || (%s)" : "(%s) && (%s)", condition, item);
}

static void set_gates(const Assignment *assignment, const char *keyword)
{
    const char *condition = assignment->statement->condition;
    bool is_required = lb_same(keyword, "REQUIRES");
    if (assignment->replaces)
        withdraw_gates(assignment, keyword, assignment->literal && lb_same(condition, ""));
    if (assignment->literal) {
        LB_EACH (const char, item, assignment->strings) {
            g_autofree char *expression = under_condition(condition, item, is_required);
            add_gate(assignment, keyword, expression, !condition);
        }
        return;
    }
    /* A comprehension only filters what was inherited. */
    if (!assignment->replaces || !strstr(assignment->value, " for "))
        add_gate(assignment, keyword, is_required ? "!true" : "true", true);
}

/* What is assigned under a condition goes to `conditional`. */
static void set_list(const Assignment *assignment, GPtrArray **list, GPtrArray **conditional)
{
    if (!assignment->literal && !assignment->strings->len)
        return;
    bool always = lb_same(assignment->statement->condition, "");
    GPtrArray **target = always ? list : conditional;
    if (!*target)
        *target = lb_strings_new();
    if (assignment->replaces && always && assignment->literal)
        g_ptr_array_set_size(*target, 0);
    LB_EACH (const char, name, assignment->strings)
        g_ptr_array_add(*target, g_strdup(name));
}

static void set_name(const Assignment *assignment)
{
    if (!assignment->literal || assignment->strings->len != 1)
        return;
    g_free(assignment->settings->name);
    assignment->settings->name = g_strdup(assignment->strings->pdata[0]);
}

static void add_features(const Assignment *assignment)
{
    bool always = lb_same(assignment->statement->condition, "");
    LB_EACH (const char, name, assignment->literal ? assignment->strings : NULL)
        g_hash_table_insert(assignment->settings->features, g_strdup(name),
                            GINT_TO_POINTER(always));
}

static void apply(const Assignment *assignment, const char *attribute, bool is_local)
{
    LbFolderSettings *settings = assignment->settings;
    if (lb_same(attribute, "unsupported"))
        set_unsupported(assignment);
    else if (lb_same(attribute, "suffixes"))
        set_list(assignment, &settings->suffixes, &settings->suffixes);
    else if (lb_same(attribute, "excludes"))
        set_list(assignment, &settings->excludes, &settings->maybe_excludes);
    else if (lb_same(attribute, "name") && !is_local)
        set_name(assignment);
    else if (lb_same(attribute, "available_features") && is_local)
        add_features(assignment);
    else if (lb_same(attribute, "required_features"))
        set_gates(assignment, "REQUIRES");
    else if (lb_same(attribute, "unsupported_features"))
        set_gates(assignment, "UNSUPPORTED");
    else if (lb_same(attribute, "xfail_features"))
        set_gates(assignment, "XFAIL");
}

void lb_suite_config_read(LbFolderSettings *settings, const char *source, const char *file,
                          bool is_local, const LbConfig *config)
{
    static GRegex *setting;
    lb_regex(&setting,
             "^config\\.(name|suffixes|excludes|unsupported|(?:unsupported|required|xfail|"
             "available)_features)"
             "\\s*(=(?!=)|\\+=|\\|=|\\.(?:append|add|extend|update)\\b|\\.remove\\b)\\s*(.*)");
    g_autoptr(GPtrArray) statements = lb_python_statements(source);
    LB_EACH (const LbStatement, statement, statements) {
        g_auto(GStrv) parts = lb_regex_groups(setting, statement->text);
        if (!parts)
            continue;
        /* A removal reads like a filter: what was inherited may be gone. */
        bool removes = lb_same(parts[2], ".remove");
        const char *value = removes ? "[x for x in inherited]" : parts[3];
        bool literal, replaces = removes || lb_same(parts[2], "=");
        g_autoptr(GPtrArray) strings = lb_python_strings(value, &literal);
        apply(&(Assignment){settings, statement, file, config, value, strings, literal, replaces},
              parts[1], is_local);
    }
}
