#include "core/model/origin.h"

#include "core/base/text.h"

char *lb_origin_of(const char *path)
{
    g_autofree char *working = g_get_current_dir();
    g_autofree char *here = lb_text_line(working);
    g_autofree char *absolute = g_canonicalize_filename(path, here);
    const char *below = lb_text_after(lb_text_after(absolute, here), "/");
    /* `tar cf x.tar .` starts every member so. */
    return lb_text_replace(below ? below : absolute, ":./", ":");
}

bool lb_origin_is_at(const char *origin, const char *place)
{
    const char *rest = place ? lb_text_after(origin, place) : NULL;
    return rest && (!*rest || *rest == ':');
}

bool lb_origin_is_pipe(const char *origin)
{
    return lb_origin_is_at(origin, LB_STANDARD_INPUT) || lb_origin_is_at(origin, "/dev/stdin") ||
           lb_text_after(origin, "/dev/fd/");
}

static size_t folder_length(const char *path)
{
    size_t length = strlen(path);
    while (length && !strchr("/:", path[length - 1]))
        length--;
    return length;
}

bool lb_origins_share_folder(const char *a, const char *b)
{
    return a && b && folder_length(a) == folder_length(b) && strncmp(a, b, folder_length(a)) == 0;
}

bool lb_same_file_name(const char *a, const char *b)
{
    return lb_same(a + folder_length(a), b + folder_length(b));
}
