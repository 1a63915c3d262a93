#include "ingest/closed_list.h"

#include "core/base/text.h"
#include "ingest/io/decode.h"

static bool is_number(const char *word)
{
    return !word[strspn(word, "0123456789.")];
}

/* Adds the trackers that a cell starts with, and says whether that was all of it. */
static bool read_cell(const char *cell, GPtrArray *found)
{
    g_auto(GStrv) words = lb_text_split(cell, " \"'`<>()[]");
    guint before = found->len;
    LB_EACH_STRING (word, words) {
        g_autofree char *bare =
            g_strndup(word, strlen(word) - !!strchr(".:", word[strlen(word) - 1]));
        LbTracker *tracker = lb_tracker_parse(bare);
        if (!tracker) {
            /* "2026 in review" is a title. */
            if (found->len > before && is_number(words[0]))
                g_ptr_array_set_size(found, (int)before);
            return false;
        }
        g_ptr_array_add(found, tracker);
    }
    return true;
}

static bool has_address_of(const GPtrArray *found, const LbTracker *number)
{
    LB_EACH (const LbTracker, other, found)
        if (other->project && lb_same(other->id, number->id))
            return true;
    return false;
}

/* A row is about its first tracker: a title after it may mention others. Below a header,
 * so may a column of counts. */
static bool read_row(const char *row, bool has_header, GPtrArray *trackers)
{
    enum { WIDEST_TABLE = 50 };
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func((GDestroyNotify)lb_tracker_free);
    g_auto(GStrv) cells = lb_text_split(row, "\t,;|");
    LB_EACH_STRING (cell, cells)
        if (!read_cell(cell, found) && found->len)
            break;
    LB_EACH (const LbTracker, tracker, found) {
        if (has_header && tracker != found->pdata[0] && is_number(tracker->id) && !tracker->project)
            continue;
        if (!tracker->project && found->len < WIDEST_TABLE && has_address_of(found, tracker))
            continue;
        LbTracker copy = {g_strdup(tracker->id), g_strdup(tracker->project)};
        g_ptr_array_add(trackers, g_memdup2(&copy, sizeof copy));
    }
    return found->len;
}

bool lb_read_closed_list(const char *path, GPtrArray *trackers, LbNotifier *notifier,
                         GError **error)
{
    static GRegex *row, *open;
    g_autofree char *saved = lb_read_text_file(path, error);
    if (!saved)
        return false;
    lb_regex(&row, "^\\s*(?:(?:[-*+]|\\d+[.)]) +(?:\\[[xX]\\] +)?)?+((?!#\\D|#$|//).*\\w.*)");
    lb_regex(&open, "(?i)(?:^|[\\t,;|]) *\"?(?:re)?open(?:ed)?\"? *(?:[\\t,;|]|$)");
    g_autofree char *text = lb_text_as_typed(saved);
    char *cursor = text;
    bool has_header = false;
    int number = 0, first_unread = 0, unread = 0, understood = 0;
    for (const char *line; (line = lb_text_next_line(&cursor));) {
        g_auto(GStrv) parts = lb_regex_groups(row, line);
        number++;
        if (!parts)
            continue;
        if (g_regex_match(open, line, 0, NULL) || read_row(parts[1], has_header, trackers))
            understood++;
        else if (!understood && !has_header && !unread && strpbrk(line, "\t,;|") &&
                 !strpbrk(line, "0123456789:"))
            has_header = true;
        else if (!unread++)
            first_unread = number;
    }
    if (unread && !understood)
        return lb_fail(error, "%s:%d: no tracker; give an address or a number on each line", path,
                       first_unread);
    if (unread)
        lb_notify(notifier, LB_NOTICE_WARNING,
                  "%s:%d: passed over %s starting with no address or number", path, first_unread,
                  lb_count(unread, "line").text);
    return true;
}
