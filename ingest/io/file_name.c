#include "ingest/io/file_name.h"

#include "core/base/text.h"

#define COMPRESSION "(\\.(gz|xz|zst|bz2))*$"

char *lb_path_without_extensions(const char *path)
{
    static GRegex *extensions;
    return g_regex_replace_literal(
        lb_regex(&extensions,
                 "(?i)(?<=[^/])(\\.(xml|jsonl?|csv|qpa|log|txt|out|resultdb|junit|xunit|ctrf|"
                 "gz|xz|zst|bz2|zip|tar|tgz|txz|tzst))+$"),
        path, -1, 0, "", 0, NULL);
}

char *lb_path_stem(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    return lb_path_without_extensions(name);
}

bool lb_path_is_generic(const char *path)
{
    static GRegex *generic;
    g_autofree char *stem = lb_path_stem(path);
    return g_regex_match(
        lb_regex(
            &generic,
            "(?i)^(([-_.]?(results?|resultdb|junit|xunit|console(text)?|e2e|lit|tests?|"
            "reports?|output|logs?|artifacts?|detail|ctrf|features|failures))+|" LB_LISTING_NAME
            ")$"),
        stem, 0, NULL);
}

bool lb_path_suggests_results(const char *path)
{
    static GRegex *telling;
    g_autofree char *stem = lb_path_stem(path);
    return lb_path_is_generic(path) &&
           g_regex_match(lb_regex(&telling, "(?i)result|[jx]unit|console|e2e|lit|ctrf"), stem, 0,
                         NULL);
}

bool lb_path_is_feature_list(const char *path)
{
    static GRegex *list;
    return g_regex_match(lb_regex(&list, "(?i)(^|[/._-])features\\.txt" COMPRESSION), path, 0,
                         NULL);
}

bool lb_path_is_structured(const char *path)
{
    static GRegex *structured;
    return g_regex_match(lb_regex(&structured, "(?i)\\.(xml|json)" COMPRESSION), path, 0, NULL);
}

bool lb_path_is_archive(const char *path)
{
    static GRegex *archive;
    return g_regex_match(lb_regex(&archive, "(?i)\\.(zip|tar|tgz|txz|tzst)" COMPRESSION), path, 0,
                         NULL);
}

bool lb_path_is_prose_or_code(const char *path)
{
    static GRegex *extension;
    return g_regex_match(
        lb_regex(&extension,
                 "(?i)((^|[/:])(readme|changelog|news)[^/"
                 "]*|\\.(md|rst|adoc|html?|svg|patch|diff|[ch](pp|xx)?|cc|cu|"
                 "hip|cl|ll|mlir|py|sh|bat|ps1|cmake|js|css|go|rs|p[lm]|pod))" COMPRESSION),
        path, 0, NULL);
}

bool lb_path_is_side_folder(const char *name)
{
    static GRegex *side;
    return lb_path_is_generic(name) ||
           g_regex_match(
               lb_regex(&side,
                        "(?i)^(Testing|CMakeFiles|build|meson-logs|(build|ci|job)[-_]?logs?)$"),
               name, 0, NULL);
}
