#include "ingest/tree/constants.h"

#include "core/base/text.h"
#include "ingest/tree/python.h"

static GHashTable *count_words(const GPtrArray *statements)
{
    static GRegex *word;
    lb_regex(&word, "(?<![.\\w])\\w+");
    GHashTable *counts = lb_table_new(NULL);
    LB_EACH (const LbStatement, statement, statements) {
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(word, statement->text, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            char *name = g_match_info_fetch(match, 0);
            int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, name));
            g_hash_table_insert(counts, name, GINT_TO_POINTER(count + 1));
        }
    }
    return counts;
}

GHashTable *lb_find_constants(const GPtrArray *statements)
{
    static GRegex *naming;
    lb_regex(&naming, "^(\\w+)\\s*=\\s*(.+)$");
    g_autoptr(GHashTable) counts = count_words(statements);
    GHashTable *constants = lb_table_new(g_free);
    LB_EACH (const LbStatement, statement, statements) {
        g_auto(GStrv) parts = lb_regex_groups(naming, statement->text);
        /* A third mention could change it. */
        if (!parts || !lb_same(statement->condition, "") ||
            GPOINTER_TO_INT(g_hash_table_lookup(counts, parts[1])) != 2)
            continue;
        bool is_literal;
        g_ptr_array_unref(lb_python_strings(parts[2], &is_literal));
        if (is_literal)
            g_hash_table_insert(constants, g_strdup(parts[1]), g_strdup(parts[2]));
    }
    return constants;
}

const char *lb_constant_value(GHashTable *constants, const char *value)
{
    static GRegex *use;
    g_auto(GStrv) parts =
        lb_regex_groups(lb_regex(&use, "^(?:(?:set|list)?\\(\\s*)?(\\w+)\\s*\\)?$"), value);
    const char *literal = parts ? g_hash_table_lookup(constants, parts[1]) : NULL;
    return literal ? literal : value;
}
