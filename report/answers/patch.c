#include "report/answers/patch.h"

enum { CONTEXT = 3 };

/* With no "diff --git" line, git takes paths from the current folder instead of the repository's
 * root. A tab ends a name that has a space. */
static void add_name(GString *patch, const char *mark, const char *side, const char *path)
{
    g_autofree char *escaped = g_strescape(path, NULL);
    if (lb_same(escaped, path))
        g_string_append_printf(patch, "%s %s/%s%s\n", mark, side, path,
                               strchr(path, ' ') ? "\t" : "");
    else
        g_string_append_printf(patch, "%s \"%s/%s\"\n", mark, side, escaped);
}

static void add_line(GString *hunk, char mark, const char *line)
{
    if (*line)
        g_string_append_printf(hunk, "%c%s%s", mark, line,
                               g_str_has_suffix(line, "\n") ? ""
                                                            : "\n\\ No newline at end of file\n");
}

/* `removed` counts the lines that earlier hunks took out. */
static void add_hunk(GString *patch, char *const *before, char *const *after, size_t start,
                     size_t end, size_t *removed)
{
    size_t kept = 0;
    for (size_t i = start; i < end; i++)
        kept += *after[i] != '\0';
    g_string_append_printf(patch, "@@ -%zu,%zu +%zu,%zu @@\n", start + 1, end - start,
                           start + (kept > 0) - *removed, kept);
    *removed += end - start - kept;
    for (size_t i = start, stop; i < end; i = stop) {
        for (stop = i; stop < end && !lb_same(before[stop], after[stop]); stop++)
            add_line(patch, '-', before[stop]);
        for (size_t j = i; j < stop; j++)
            add_line(patch, '+', after[j]);
        if (stop == i)
            add_line(patch, ' ', before[stop++]);
    }
}

bool lb_patch_add_file(GString *patch, const char *path, char *const *before, char *const *after)
{
    size_t count = g_strv_length((char **)before), start = 0, end = 0, removed = 0;
    for (size_t i = 0; i < count; i++) {
        if (lb_same(before[i], after[i]))
            continue;
        size_t from = i - MIN(i, CONTEXT);
        if (!end) {
            add_name(patch, "---", "a", path);
            add_name(patch, "+++", "b", path);
            start = from;
        } else if (from > end) {
            add_hunk(patch, before, after, start, end, &removed);
            start = from;
        }
        end = MIN(count, i + 1 + CONTEXT);
    }
    if (end)
        add_hunk(patch, before, after, start, end, &removed);
    return end;
}

static json_t *patch_json(G_GNUC_UNUSED const void *patch)
{
    return json_object();
}

static void patch_layout(LbDocument *document, const void *patch)
{
    g_string_append(document->text, ((const GString *)patch)->str);
}

static void free_patch(void *patch)
{
    g_string_free(patch, true);
}

const LbForm lb_patch_form = {.json = patch_json, .layout = patch_layout, .free = free_patch};
