#include "ingest/results/log_line.h"

#include "core/base/text.h"

#define BYTE_ORDER_MARK "(?:\xef\xbb\xbf)?"
#define DAY "\\d{4}-\\d\\d-\\d\\d[T ]"
#define CLOCK "\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d+)?(?:Z|[-+]\\d\\d:?\\d\\d)?"

char *lb_log_line_clean(char *line)
{
    static GRegex *prefix;
    lb_text_strip_colour(line);
    if (!g_ascii_isdigit(*line) && *line != '[' && *line != '\xef' && !strchr(line, '\t'))
        return line;
    lb_regex(&prefix, "^" BYTE_ORDER_MARK "(?:"
                      /* GitHub Actions, with gh's job and step columns; GitLab's stream tag. */
                      "(?:[^\t]*\t[^\t]*\t)?" BYTE_ORDER_MARK DAY CLOCK "(?: \\d\\d[OE][ +]| |$)"
                      /* Jenkins. */
                      "|\\[(?:" DAY ")?" CLOCK "\\](?: |$)|" CLOCK "(?: {1,2}|$))");
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;
    if (g_regex_match(prefix, line, 0, &match))
        g_match_info_fetch_pos(match, 0, NULL, &end);
    return line + end;
}
