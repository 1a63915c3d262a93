/* A device's line is its kind, then "=" if its features are all known or ":" if not, then its
 * selector. */
#include "core/model/reach.h"

#include "core/base/text.h"

enum { KIND, COMPLETE, SELECTOR };

void lb_reach_append(GString *text, LbReachKind kind, const LbDevice *device)
{
    g_string_append_printf(text, "%c%c%s\n", kind, device && device->complete ? '=' : ':',
                           device ? device->selector : "");
}

/* Stored text may be damaged, so lines that are too short are left out. */
static LbStrings *lines_of(LbReach reach)
{
    LbStrings *lines = lb_strings_new();
    g_auto(GStrv) pieces = lb_text_split(g_quark_to_string(reach), "\n");
    LB_EACH_STRING (piece, pieces)
        lb_strings_add(lines, strlen(piece) >= SELECTOR ? piece : NULL);
    return lines;
}

static LbReach reach_of_lines(LbStrings *lines)
{
    lb_strings_sort(lines);
    g_autofree char *text = lb_strings_join(lines, "\n", 0);
    return *text ? g_quark_from_string(text) : 0;
}

static bool has_kind(LbReach reach, const char *kinds)
{
    const char *text = reach ? g_quark_to_string(reach) : "";
    for (const char *at = text; *at; at++)
        if ((at == text || at[-1] == '\n') && strchr(kinds, *at))
            return true;
    return false;
}

bool lb_reach_is_somewhere(LbReach reach)
{
    return has_kind(reach, "+*~");
}

bool lb_reach_has_program(LbReach reach)
{
    return has_kind(reach, "+*");
}

bool lb_reach_may_execute(LbReach reach)
{
    return has_kind(reach, "+*?");
}

bool lb_reach_is_nowhere(LbReach reach)
{
    return has_kind(reach, "-") && !has_kind(reach, "+*~?");
}

/* A lone device with no name is the same as any other. */
static const char *line_for(const LbStrings *lines, const char *device)
{
    LB_EACH (const char, line, lines)
        if (lb_same(line + SELECTOR, device + SELECTOR) ||
            (lines->len == 1 && (!line[SELECTOR] || !device[SELECTOR])))
            return line;
    return NULL;
}

static bool has_stopped(int before, int after)
{
    if (before == LB_REACH_RUNS && after == LB_REACH_NO_PROGRAM)
        return true;
    return (before == LB_REACH_RUNS || before == LB_REACH_COMMANDS) && after == LB_REACH_OFF;
}

LbReach lb_reach_dropped(LbReach before, LbReach after, bool was_failing)
{
    g_autoptr(LbStrings) earlier = lines_of(before);
    g_autoptr(LbStrings) later = lines_of(after);
    g_autoptr(LbStrings) dropped = lb_strings_new();
    /* A device that gave way to another was replaced, not dropped. */
    bool only_left = true;
    LB_EACH (const char, line, later)
        only_left &= line[SELECTOR] && line_for(earlier, line);
    LB_EACH (const char, line, earlier) {
        const char *now = line_for(later, line);
        bool has_left = !now && only_left && (was_failing || line[COMPLETE] == '=');
        if ((now || has_left) && has_stopped(line[KIND], now ? now[KIND] : LB_REACH_OFF))
            lb_strings_add(dropped, line);
    }
    return reach_of_lines(dropped);
}

LbReach lb_reach_still_dropped(LbReach dropped, LbReach now)
{
    g_autoptr(LbStrings) earlier = lines_of(dropped);
    g_autoptr(LbStrings) later = lines_of(now);
    g_autoptr(LbStrings) remaining = lb_strings_new();
    LB_EACH (const char, line, earlier) {
        const char *again = line_for(later, line);
        if (!again || (again[KIND] != LB_REACH_RUNS && again[KIND] != LB_REACH_COMMANDS))
            lb_strings_add(remaining, line);
    }
    return reach_of_lines(remaining);
}

LbReach lb_reach_among(LbReach reach, LbReach other)
{
    if (!other || reach == other)
        return reach;
    g_autoptr(LbStrings) lines = lines_of(reach);
    g_autoptr(LbStrings) devices = lines_of(other);
    for (guint i = lines->len; i-- > 0;)
        if (!line_for(devices, lines->pdata[i]))
            g_ptr_array_remove_index(lines, i);
    return reach_of_lines(lines);
}

LbReach lb_reach_union(LbReach one, LbReach other)
{
    g_autoptr(LbStrings) lines = lines_of(one);
    g_ptr_array_extend_and_steal(lines, lines_of(other));
    return reach_of_lines(lines);
}

char *lb_reach_devices(LbReach reach)
{
    g_autoptr(LbStrings) lines = lines_of(reach);
    g_autoptr(LbStrings) names = lb_strings_new();
    LB_EACH (const char, line, lines)
        if (line[SELECTOR])
            lb_strings_add_once(names, line + SELECTOR);
    return lb_strings_join(names, ", ", 3);
}

LbReaches *lb_reaches_new(void)
{
    LbReaches *reaches = g_new0(LbReaches, 1);
    reaches->places = g_byte_array_new();
    return reaches;
}

void lb_reaches_free(LbReaches *reaches)
{
    if (reaches)
        g_byte_array_unref(reaches->places);
    g_free(reaches);
}

void lb_reaches_set(LbReaches *reaches, uint32_t test, LbReach reach)
{
    size_t place = 1;
    while (place <= G_MAXUINT8 && reaches->kinds[place] && reaches->kinds[place] != reach)
        place++;
    if (!reach || place > G_MAXUINT8)
        return;
    reaches->kinds[place] = reach;
    while (reaches->places->len <= test)
        g_byte_array_append(reaches->places, (const guint8[]){0}, 1);
    reaches->places->data[test] = (guint8)place;
}
