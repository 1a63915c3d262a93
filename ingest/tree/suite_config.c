#include "ingest/tree/suite_config.h"

#include "core/base/strings.h"
#include "core/base/text.h"
#include "ingest/tree/constants.h"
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
    bool removes;
    bool is_local;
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
        .limits = lb_strings_copy(parent->limits),
        .limit = parent->limit ? lb_directive_copy(parent->limit) : NULL,
        .digest = g_strdup(parent->digest),
        .optional = parent->optional,
        .needs_run_lines = parent->needs_run_lines,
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
    g_ptr_array_unref(settings->limits);
    g_clear_pointer(&settings->limit, lb_directive_free);
    g_free(settings->digest);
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
    if (assignment->removes) {
        withdraw_gates(assignment, keyword, false);
        return;
    }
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

static bool is_plain(const Assignment *assignment)
{
    return assignment->literal && lb_same(assignment->statement->condition, "");
}

/* The statement may decide which tests are found or run, in a way that cannot be followed. */
static void doubt_folder(const Assignment *assignment)
{
    if (!assignment->is_local || assignment->settings->optional)
        return;
    assignment->settings->optional = true;
    add_gate(assignment, LB_FOLDER_GATE, "true", true);
}

static void edit_list(const Assignment *assignment, GPtrArray *list)
{
    if (assignment->replaces && is_plain(assignment))
        g_ptr_array_set_size(list, 0);
    LB_EACH (const char, name, assignment->strings) {
        unsigned index;
        if (!assignment->removes)
            lb_strings_add(list, name);
        while (assignment->removes && is_plain(assignment) &&
               g_ptr_array_find_with_equal_func(list, name, g_str_equal, &index))
            g_ptr_array_remove_index(list, index);
    }
}

static void set_suffixes(const Assignment *assignment)
{
    LbFolderSettings *settings = assignment->settings;
    settings->computes_suffixes |= !assignment->literal;
    /* An edit of suffixes that are unknown leaves them unknown. */
    bool starts = assignment->replaces || (!assignment->is_local && !assignment->removes);
    if (!settings->suffixes && starts && (assignment->literal || assignment->strings->len))
        settings->suffixes = lb_strings_new();
    if (settings->suffixes)
        edit_list(assignment, settings->suffixes);
    if ((assignment->replaces || assignment->removes) &&
        (!is_plain(assignment) || !settings->suffixes))
        doubt_folder(assignment);
}

static void set_excludes(const Assignment *assignment)
{
    LbFolderSettings *settings = assignment->settings;
    bool always = lb_same(assignment->statement->condition, "");
    edit_list(assignment, always ? settings->excludes : settings->maybe_excludes);
    if (!assignment->literal)
        doubt_folder(assignment);
}

static void set_name(const Assignment *assignment)
{
    if (assignment->is_local || !assignment->literal || assignment->strings->len != 1)
        return;
    lb_text_set(&assignment->settings->name, assignment->strings->pdata[0]);
}

static void set_features(const Assignment *assignment)
{
    static const LbFeatureEdit edits[2][2] = {{LB_FOLDER_MAY_ADD, LB_FOLDER_ADDS},
                                              {LB_FOLDER_MAY_REMOVE, LB_FOLDER_REMOVES}};
    if (assignment->replaces || (assignment->removes && !assignment->literal))
        doubt_folder(assignment);
    LB_EACH (const char, name,
             assignment->is_local && assignment->literal ? assignment->strings : NULL) {
        /* `if "x" in features: features.remove("x")` leaves no doubt. */
        bool certain = is_plain(assignment) ||
                       (assignment->removes && lb_same(assignment->statement->condition, name));
        g_hash_table_insert(assignment->settings->features, g_strdup(name),
                            GINT_TO_POINTER(edits[assignment->removes][certain]));
    }
}

static void set_limits(const Assignment *assignment)
{
    LbFolderSettings *settings = assignment->settings;
    if (!is_plain(assignment)) {
        doubt_folder(assignment);
        return;
    }
    edit_list(assignment, settings->limits);
    g_clear_pointer(&settings->limit, lb_directive_free);
    settings->limit = lb_directive_new(LB_FOLDER_GATE, "true", assignment->statement->line);
    settings->limit->file = g_strdup(assignment->file);
    settings->limit->reason = g_strdup(assignment->statement->text);
}

static void set_format(const Assignment *assignment)
{
    assignment->settings->needs_run_lines = strstr(assignment->value, "formats.ShTest(") != NULL;
    if (!assignment->settings->needs_run_lines)
        doubt_folder(assignment);
}

static void apply(const Assignment *assignment, const char *attribute)
{
    if (lb_same(attribute, "unsupported"))
        set_unsupported(assignment);
    else if (lb_same(attribute, "suffixes"))
        set_suffixes(assignment);
    else if (lb_same(attribute, "excludes"))
        set_excludes(assignment);
    else if (lb_same(attribute, "name"))
        set_name(assignment);
    else if (lb_same(attribute, "test_format"))
        set_format(assignment);
    else if (lb_same(attribute, "available_features"))
        set_features(assignment);
    else if (lb_same(attribute, "limit_to_features"))
        set_limits(assignment);
    else if (lb_same(attribute, "required_features"))
        set_gates(assignment, "REQUIRES");
    else if (lb_same(attribute, "unsupported_features"))
        set_gates(assignment, "UNSUPPORTED");
    else if (lb_same(attribute, "xfail_features"))
        set_gates(assignment, "XFAIL");
}

/* The attributes of a config that decide which tests are found and run. */
#define DECISIVE                                                                                   \
    "(name|suffixes|excludes|unsupported|test_format|"                                             \
    "(?:unsupported|required|xfail|available|limit_to)_features)"

/* It hands the config or one of those to other code, or changes them by other means. */
static bool is_opaque(const char *text)
{
    static GRegex *opaque;
    lb_regex(
        &opaque,
        "^(?!def |(?:el)?if .*\\b(?:has|get)attr\\()(?:.*[=(,]\\s*(?<!attr\\()config\\s*(?:$|[,)])"
        "|.*\\b(?:setattr|delattr|exec|execfile|eval|exit|load_config|fatal)\\(|.*\\b__dict__"
        "|del .*\\bconfig\\.|config\\.standalone_tests\\b"
        "|\\w+\\s*=\\s*config\\.(?:root|parent|suffixes|excludes|\\w+_features)$"
        "|(?:.*[:;,]\\s*)?config\\.(?:\\w+\\.)*" DECISIVE
        "\\s*(?:[-+|&^]?=(?!=)|\\[|\\.(?!copy|intersection\\(|is|count|index)\\w+\\())");
    return g_regex_match(opaque, text, 0, NULL);
}

/* Returns whether the statement's whole effect on the folder is known. */
static bool read_statement(Assignment assignment, GHashTable *constants)
{
    static GRegex *setting, *inline_block;
    const LbStatement *statement = assignment.statement;
    lb_regex(&setting,
             "^config\\." DECISIVE "\\s*(?:(=(?!=))|(-=|\\.(?:remove|discard|"
             "difference_update)\\b)|\\+=|\\|=|\\.(?:append|add|extend|update)\\b)\\s*(.*)");
    g_auto(GStrv) parts = lb_regex_groups(setting, statement->text);
    if (!parts) {
        /* The body of "if x: config.y = z" comes as a statement of its own. */
        lb_regex(&inline_block, "^(?:if|elif|else)\\b.*:\\s*config\\.");
        if (g_regex_match(inline_block, statement->text, 0, NULL) || !is_opaque(statement->text))
            return true;
        doubt_folder(&assignment);
        return false;
    }
    bool finds_tests = lb_same(parts[1], "suffixes") || lb_same(parts[1], "excludes");
    assignment.value = finds_tests ? lb_constant_value(constants, parts[4]) : parts[4];
    g_autoptr(GPtrArray) strings = lb_python_strings(assignment.value, &assignment.literal);
    assignment.strings = strings;
    assignment.replaces = *parts[2];
    assignment.removes = *parts[3];
    apply(&assignment, parts[1]);
    return statement->condition &&
           (assignment.literal || lb_same(parts[4], "True") || lb_same(parts[4], "False"));
}

void lb_suite_config_read(LbFolderSettings *settings, const char *source, const char *file,
                          bool is_local, const LbConfig *config)
{
    g_autoptr(GPtrArray) statements = lb_python_statements(source);
    g_autoptr(GString) code = g_string_new(settings->digest);
    g_autoptr(GHashTable) constants = lb_find_constants(statements);
    bool understood = true;
    LB_EACH (const LbStatement, statement, statements) {
        understood &= read_statement((Assignment){.settings = settings,
                                                  .statement = statement,
                                                  .file = file,
                                                  .config = config,
                                                  .is_local = is_local},
                                     constants);
        g_string_append_printf(code, "\n%s", statement->text);
    }
    if (understood || !is_local)
        return;
    g_free(settings->digest);
    settings->digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, code->str, -1);
}
