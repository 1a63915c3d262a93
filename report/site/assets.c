#include "report/site/assets.h"

#include "report/site/build_scripts.h"
#include "report/site/lists.h"
#include "report/site/matrix_script.h"
#include "report/site/test_scripts.h"
#include "report/template.h"

void lb_site_add_file(GHashTable *files, const char *path, GString *text)
{
    g_hash_table_insert(files, g_strdup(path), g_string_free_to_bytes(text));
}

/* Takes its text. Returns {"path", "inline"}, one of which is null. */
static json_t *add_asset(const LbSite *site, GHashTable *files, const char *stem,
                         const char *extension, LbAsset asset)
{
    if (site->options->single_file) {
        g_autoptr(GString) owned = asset.text;
        return json_pack("{s:n, s:o}", "path", "inline", lb_markup(owned->str));
    }
    g_autofree char *path = g_strdup_printf("assets/%s-%s.%s", stem, asset.digest, extension);
    lb_site_add_file(files, path, asset.text);
    return json_pack("{s:s, s:n}", "path", path, "inline");
}

static GString *concatenate(const LbSite *site, const char *opening, const char *const *names,
                            const char *closing)
{
    GString *text = g_string_new(opening);
    LB_EACH_STRING (name, names)
        g_string_append(text, lb_template_text(site->options->templates, name));
    return g_string_append(text, closing);
}

/* Takes the packer, and returns its scripts' paths. A single file carries them in `data`. */
static json_t *add_packed_scripts(const LbSite *site, GHashTable *files, const char *stem,
                                  LbPacker *packer, json_t *data)
{
    json_t *paths = json_array();
    g_autoptr(GPtrArray) scripts = lb_packer_finish(packer);
    LB_EACH (const LbAsset, script, scripts) {
        json_auto_t *asset = add_asset(site, files, stem, "js", *script);
        json_array_append(paths, json_object_get(asset, "path"));
        if (site->options->single_file)
            json_array_append(data, asset);
    }
    return paths;
}

static void add_matrix_data(const LbSite *site, GHashTable *files, LbPacker *test_scripts,
                            json_t *data)
{
    const LbGrid *grid = site->grid;
    json_auto_t *tests = add_packed_scripts(site, files, "tests", test_scripts, data);
    json_auto_t *builds = add_packed_scripts(site, files, "build", lb_build_scripts(grid), data);
    json_auto_t *lists =
        add_packed_scripts(site, files, "lists", lb_list_scripts(site->lists), data);
    LbScriptPaths paths = {tests, builds, lists, lb_tests_per_script(grid)};
    json_array_append_new(
        data, add_asset(site, files, "matrix", "js", lb_asset_of(lb_matrix_script(grid, &paths))));
}

static void add_style_and_script(const LbSite *site, GHashTable *files, json_t *frame)
{
    static const char *const styles[] = {"theme.css", "parts.css", "matrix.css", NULL};
    static const char *const scripts[] = {"shell.js",        "place.js",         "charts.js",
                                          "data.js",         "cells.js",         "details.js",
                                          "matrix-query.js", "matrix-filter.js", "matrix-model.js",
                                          "matrix-form.js",  "matrix-table.js",  "matrix-focus.js",
                                          "matrix.js",       "test.js",          "list.js",
                                          "print.js",        "start.js",         NULL};
    GString *style = concatenate(site, "", styles, "");
    lb_append_added_styles(style, site->options->templates);
    json_object_set_new(frame, "style", add_asset(site, files, "site", "css", lb_asset_of(style)));
    json_object_set_new(
        frame, "script",
        add_asset(site, files, "site", "js",
                  lb_asset_of(concatenate(site, "(() => {\n'use strict';\n", scripts, "})();\n"))));
}

void lb_site_add_assets(const LbSite *site, GHashTable *files, LbPacker *test_scripts,
                        json_t *frame)
{
    add_style_and_script(site, files, frame);
    add_matrix_data(site, files, test_scripts, lb_json_list(frame, "data"));
}
