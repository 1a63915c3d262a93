#include "ingest/tree/vocabulary.h"

#include "core/base/strings.h"
#include "core/base/text.h"
#include "ingest/tree/python.h"

/* 'ze_debug' + level, "cuda-%s" % v, f"sg-{n}" */
static void read_prefixes(LbTreeWords *vocabulary, const char *text, bool adds_features)
{
    static GRegex *prefix;
    lb_regex(&prefix, "(?<![\\w'\"])f?['\"]([a-zA-Z][-=.\\w]+?)(?:['\"]\\s*\\+|%[sd]|\\{)");
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(prefix, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *start = g_match_info_fetch(match, 1);
        if (adds_features || g_str_has_suffix(start, "-"))
            g_ptr_array_add(vocabulary->prefixes, g_steal_pointer(&start));
    }
}

void lb_vocabulary_read(LbTreeWords *vocabulary, const char *source, bool is_local)
{
    static GRegex *addition, *word, *use, *handover, *one_name;
    lb_regex(&use, "\\bin\\s+config\\.(?:root\\.)?available_features|"
                   "^config\\.(?:required|unsupported|xfail|limit_to)_features");
    lb_regex(&handover, "feature_config|load_config|\\(lit_config, config\\b");
    lb_regex(&addition, "available_features\\s*(?:\\.(?:add|update)|\\|=|\\+=|=(?!=))(.*)");
    lb_regex(&one_name, "available_features\\.add\\(\\s*f?['\"]");
    lb_regex(&word, "^%?[-+=.\\w]{2,80}$");
    g_autoptr(GPtrArray) statements = lb_python_statements(source);
    LB_EACH (const LbStatement, statement, statements) {
        g_auto(GStrv) added = lb_regex_groups(addition, statement->text);
        if (is_local && !added && g_regex_match(use, statement->text, 0, NULL))
            continue;
        bool literal;
        g_autoptr(GPtrArray) strings =
            lb_python_strings(added ? added[1] : statement->text, &literal);
        GPtrArray *words = added && literal ? vocabulary->defined : vocabulary->mentioned;
        LB_EACH (const char, string, strings) {
            /* A format may leave its slot empty: '{}sqlite3'.format(prefix). */
            const char *bare = g_str_has_prefix(string, "{}") ? string + 2 : string;
            if (g_regex_match(word, bare, 0, NULL))
                lb_strings_add(words, bare);
        }
        /* LLVM's helpers add features from code outside the tree. */
        bool computes = (added && !literal) || g_regex_match(handover, statement->text, 0, NULL);
        guint prefixes = vocabulary->prefixes->len;
        read_prefixes(vocabulary, statement->text, added != NULL);
        vocabulary->computed |= computes;
        bool has_known_start = added && vocabulary->prefixes->len > prefixes &&
                               g_regex_match(one_name, statement->text, 0, NULL);
        vocabulary->computations += computes && !has_known_start;
    }
}

void lb_vocabulary_sort(LbTreeWords *vocabulary)
{
    lb_strings_sort(vocabulary->defined);
    lb_strings_sort(vocabulary->prefixes);
    lb_strings_sort(vocabulary->mentioned);
}
