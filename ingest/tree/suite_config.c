#include "ingest/tree/suite_config.h"

#include "core/base/text.h"
#include "ingest/tree/directives.h"
#include "ingest/tree/python.h"

typedef struct {
    json_t *settings;
    const LbStatement *statement;
    const char *file;
    const LbConfig *config;
    const char *value;
    bool replaces; /* `=`, not an addition */
} Assignment;

static void add_gate(const Assignment *assignment, const char *directive, const char *expression,
                     bool uncertain)
{
    json_t *gate =
        json_pack("{s:s, s:s, s:s, s:i}", "directive", directive, "expression", expression, "file",
                  assignment->file, "line", assignment->statement->line);
    if (uncertain)
        lb_json_set_flag(gate, "uncertain", true);
    lb_directive_explain(gate, assignment->statement->comment, assignment->config);
    json_array_append_new(lb_json_list(assignment->settings, "gates"), gate);
}

/* Inherited gates go if they are surely replaced, and become uncertain if they may be. */
static void withdraw_gates(const Assignment *assignment, const char *directive, bool surely)
{
    json_t *gates = lb_json_list(assignment->settings, "gates");
    for (size_t i = json_array_size(gates); i-- > 0;) {
        if (!lb_same(lb_json_text(json_array_get(gates, i), "directive"), directive))
            continue;
        if (surely)
            json_array_remove(gates, i);
        else
            lb_json_set_flag(json_array_get(gates, i), "uncertain", true);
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

static void set_features(const Assignment *assignment, const char *directive)
{
    const char *condition = assignment->statement->condition;
    bool literal, requires = lb_same(directive, "REQUIRES");
    json_auto_t *expressions = lb_python_strings(assignment->value, &literal);
    if (assignment->replaces)
        withdraw_gates(assignment, directive, literal && lb_same(condition, ""));
    /* A comprehension only filters what was inherited. */
    if (!literal && !(assignment->replaces && strstr(assignment->value, " for ")))
        add_gate(assignment, directive, requires ? "!true" : "true", true);
    LB_EACH_JSON (item, literal ? expressions : NULL) {
        const char *own = json_string_value(item);
        g_autofree char *expression = !lb_filled(condition) ? g_strdup(own)
                                      : requires ? g_strdup_printf("!(%s) || (%s)", condition, own)
                                                 : g_strdup_printf("(%s) && (%s)", condition, own);
        add_gate(assignment, directive, expression, !condition);
    }
}

static void set_list(const Assignment *assignment, const char *key)
{
    bool literal, always = lb_same(assignment->statement->condition, "");
    json_auto_t *names = lb_python_strings(assignment->value, &literal);
    if (assignment->replaces && always && literal)
        json_array_clear(lb_json_list(assignment->settings, key));
    if (literal || json_array_size(names))
        json_array_extend(lb_json_list(assignment->settings, !always && lb_same(key, "excludes")
                                                                 ? "maybe_excludes"
                                                                 : key),
                          names);
}

static void apply(const Assignment *assignment, const char *attribute, bool is_local)
{
    bool literal;
    json_auto_t *strings = lb_python_strings(assignment->value, &literal);
    if (lb_same(attribute, "unsupported")) {
        set_unsupported(assignment);
    } else if (lb_same(attribute, "suffixes") || lb_same(attribute, "excludes")) {
        set_list(assignment, attribute);
    } else if (lb_same(attribute, "name")) {
        if (!is_local && literal && json_array_size(strings) == 1)
            json_object_set(assignment->settings, "name", json_array_get(strings, 0));
    } else if (lb_same(attribute, "available_features")) {
        LB_EACH_JSON (name, is_local && literal ? strings : NULL)
            lb_json_set_flag(lb_json_child(assignment->settings, "features"),
                             json_string_value(name),
                             lb_same(assignment->statement->condition, ""));
    } else {
        set_features(assignment, *attribute == 'r'   ? "REQUIRES"
                                 : *attribute == 'x' ? "XFAIL"
                                                     : "UNSUPPORTED");
    }
}

void lb_suite_config_read(json_t *settings, json_t *vocabulary, const char *source,
                          const char *file, bool is_local, const LbConfig *config)
{
    static GRegex *setting;
    lb_regex(&setting,
             "^config\\.(name|suffixes|excludes|unsupported|(?:unsupported|required|xfail|"
             "available)_features)"
             "\\s*(=(?!=)|\\+=|\\|=|\\.(?:append|add|extend|update)\\b|\\.remove\\b)\\s*(.*)");
    lb_vocabulary_read(vocabulary, source);
    g_autoptr(GPtrArray) statements = lb_python_statements(source);
    LB_EACH (const LbStatement, statement, statements) {
        g_auto(GStrv) parts = lb_regex_groups(setting, statement->text);
        if (!parts)
            continue;
        /* A removal reads like a filter: what was inherited may be gone. */
        bool removes = lb_same(parts[2], ".remove");
        apply(&(Assignment){settings, statement, file, config,
                            removes ? "[x for x in inherited]" : parts[3],
                            removes || lb_same(parts[2], "=")},
              parts[1], is_local);
    }
}
