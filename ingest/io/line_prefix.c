#include "ingest/io/line_prefix.h"

#include "core/base/text.h"

#define BYTE_ORDER_MARK "(?:\xef\xbb\xbf)?"
#define DAY "\\d{4}-\\d\\d-\\d\\d[T ]"
#define CLOCK "\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d+)?(?:Z|[-+]\\d\\d:?\\d\\d)?"
#define DIGITS "0123456789"

size_t lb_timestamp_length(const char *line)
{
    static GRegex *stamp;
    if (!g_ascii_isdigit(*line) && !strchr("[<\xef", *line) && !strchr(line, '\t'))
        return 0;
    lb_regex(&stamp, "^" BYTE_ORDER_MARK "(?:"
                     /* GitHub Actions, with gh's job and step columns; GitLab's stream tag. */
                     "(?:[^\t]*\t[^\t]*\t)?" BYTE_ORDER_MARK DAY CLOCK "(?: \\d\\d[OE][ +]| |$)"
                     /* Jenkins. */
                     "|\\[(?:" DAY ")?" CLOCK "\\](?: |$)|" CLOCK "(?: {1,2}|$)"
                     /* Linux, with a message's level and its caller. */
                     "|(?:<\\d>)?\\[ *\\d+\\.\\d+\\](?:\\[ *[TC]\\d+\\])?(?: |$))");
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;
    if (g_regex_match(stamp, line, 0, &match))
        g_match_info_fetch_pos(match, 0, NULL, &end);
    return (size_t)end;
}

/* With the spaces that align it; 0 if there is none. */
static size_t number_length(const char *text)
{
    size_t padding = strspn(text, " "), digits = strspn(text + padding, DIGITS);
    return digits ? padding + digits : 0;
}

gssize lb_prefix_length(const char *line, const char *prefix)
{
    const char *at = line;
    while (*prefix) {
        size_t number = number_length(prefix), other = number ? number_length(at) : 0;
        if (other) {
            prefix += number;
            at += other;
        } else if (*at == *prefix) {
            prefix++;
            at++;
        } else {
            return !*at && !prefix[strspn(prefix, " \t")] ? at - line : -1;
        }
    }
    return at - line;
}
