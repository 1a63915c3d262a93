#include "core/base/text.h"
#include "ingest/tree/python.h"
#include "ingest/tree/suite_config.h"

/* 'ze_debug' + level, "cuda-%s" % v, f"sg-{n}" */
static void read_prefixes(json_t *vocabulary, const char *text, bool adds_features)
{
    static GRegex *prefix;
    lb_regex(&prefix, "(?<![\\w'\"])f?['\"]([a-zA-Z][-=.\\w]+?)(?:['\"]\\s*\\+|%[sd]|\\{)");
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(prefix, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *start = g_match_info_fetch(match, 1);
        if (adds_features || g_str_has_suffix(start, "-"))
            lb_json_add_text(lb_json_list(vocabulary, "prefixes"), start);
    }
}

void lb_vocabulary_read(json_t *vocabulary, const char *source)
{
    static GRegex *addition, *word;
    lb_regex(&addition, "available_features\\s*(?:\\.(?:add|update)|\\|=|\\+=|=(?!=))(.*)");
    lb_regex(&word, "^%?[-+=.\\w]{2,80}$");
    g_autoptr(GPtrArray) statements = lb_python_statements(source);
    LB_EACH (const LbStatement, statement, statements) {
        g_auto(GStrv) added = lb_regex_groups(addition, statement->text);
        bool literal;
        json_auto_t *strings = lb_python_strings(added ? added[1] : statement->text, &literal);
        LB_EACH_JSON (string, strings) {
            /* A format may leave its slot empty: '{}sqlite3'.format(prefix). */
            const char *text = json_string_value(string), *bare = lb_text_after(text, "{}");
            if (g_regex_match(word, bare ? bare : text, 0, NULL))
                lb_json_add_text(
                    lb_json_list(vocabulary, added && literal ? "defined" : "mentioned"),
                    bare ? bare : text);
        }
        /* LLVM's helpers add features from code outside the tree. */
        if ((added && !literal) || strstr(statement->text, "feature_config") ||
            strstr(statement->text, "load_config"))
            lb_json_set_flag(vocabulary, "computed", true);
        read_prefixes(vocabulary, statement->text, added != NULL);
    }
}
