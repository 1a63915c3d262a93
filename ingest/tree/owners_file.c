#include "ingest/tree/owners_file.h"

#include "core/base/text.h"
#include "ingest/io/decode.h"

#include <stdlib.h>

/* Each host takes the first that it knows of. */
static const char *const places[] = {".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS",
                                     ".gitlab/CODEOWNERS", NULL};

static bool has(const char *folder, const char *name, GFileTest test)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, test);
}

static const char *place_in(const char *folder)
{
    LB_EACH_STRING (place, places)
        if (has(folder, place, G_FILE_TEST_IS_REGULAR))
            return place;
    return NULL;
}

static bool is_checkout(const char *folder)
{
    return has(folder, ".git", G_FILE_TEST_EXISTS);
}

static bool has_owners(const char *folder)
{
    return place_in(folder) != NULL;
}

static char *nearest_around(const char *folder, bool (*fits)(const char *folder))
{
    if (fits(folder))
        return g_strdup(folder);
    g_autofree char *parent = g_path_get_dirname(folder);
    return lb_same(parent, folder) ? NULL : nearest_around(parent, fits);
}

static bool is_for_gitlab(const char *top, const char *place, const char *text)
{
    if (lb_text_after(place, ".github/"))
        return false;
    return lb_text_after(place, ".gitlab/") || has(top, ".gitlab-ci.yml", G_FILE_TEST_EXISTS) ||
           lb_codeowners_have_sections(text);
}

LbCodeowners *lb_read_owners_file(const char *suite_root, LbNotifier *notifier)
{
    g_autofree char *suite = realpath(suite_root, NULL);
    if (!suite)
        return NULL;
    g_autofree char *top = nearest_around(suite, is_checkout);
    /* An unpacked archive of the sources has no .git. */
    if (!top)
        top = nearest_around(suite, has_owners);
    const char *place = top ? place_in(top) : NULL;
    if (!place)
        return NULL;
    g_autofree char *path = g_build_filename(top, place, NULL);
    g_autoptr(GError) error = NULL;
    g_autofree char *text = lb_read_text_file(path, &error);
    if (!text) {
        lb_notify(notifier, LB_NOTICE_WARNING, "%s; its tests' owners are unknown", error->message);
        return NULL;
    }
    const char *below = suite + strlen(top);
    g_autofree char *folder = lb_text_line(below + (*below == '/'));
    return lb_codeowners_new(text, folder, is_for_gitlab(top, place, text));
}
