#include "core/model/signature.h"

#include "core/base/text.h"

char *lb_error_signature(const char *line)
{
    static GRegex *path, *number;
    lb_regex(&path, "(?:\\b[A-Za-z]:)?(?:[\\w.+~-]*+[/"
                    "\\\\])++[\\w.+~-]+|\\b[\\w-]++\\.(?:c|cc|cpp|cu|h|hpp|py|rs|java)\\b");
    /* Digits inside a word, as in fp64 or sm_80, are part of the cause. */
    lb_regex(&number, "\\b0x[0-9a-fA-F]+\\b|\\b(?=[a-f]*\\d)[0-9a-f]{8,}\\b|(?<![\\w.])-?\\d+(?:\\."
                      "\\d+)*(?:e[-+]?\\d+)?");
    g_autofree char *without_paths = g_regex_replace_literal(path, line, -1, 0, "PATH", 0, NULL);
    return g_regex_replace_literal(number, without_paths, -1, 0, "N", 0, NULL);
}

bool lb_cause_has_words(const char *reason)
{
    static GRegex *bare;
    lb_regex(&bare, "(?i)^(?:Exit Code: |(?:Segmentation fault|Aborted|Killed|Bus error|"
                    "Illegal instruction)(?: \\(core dumped\\))?$)");
    return lb_filled(reason) && !g_regex_match(bare, reason, 0, NULL);
}
