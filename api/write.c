/* The products that go to files: the site, a chart and the export. */
#include "api/board.h"

#include "report/chart/file.h"
#include "report/export.h"
#include "report/publish.h"
#include "report/site/site.h"

#include <errno.h>

static bool write_report(LbBoard *board, const char *path, const LbOptions *options, GError **error)
{
    const char *folder = lb_options_get(options, "templates");
    g_autoptr(LbTemplateFolder) templates = folder ? lb_template_folder_read(folder, error) : NULL;
    if (folder && !templates)
        return false;
    LbSiteOptions site = {.title = lb_options_get(options, "title"),
                          .templates = templates,
                          .single_file = lb_options_has(options, "single-file")};
    g_autoptr(LbHistory) history = lb_board_history(board, options, NULL, error);
    if (!history || !lb_read_against(history, options, &site.against, error))
        return false;
    g_ptr_array_unref(lb_board_warn_of_build(board, history, options));
    g_autoptr(GHashTable) files = lb_site_files(history, &site, error);
    if (!files || lb_store_has_failed(board->store))
        return false;
    if (site.single_file && g_str_has_suffix(path, ".html"))
        return lb_publish_page(path, g_hash_table_lookup(files, "index.html"), error);
    return lb_publish_site(path, files, error);
}

/* Every value of a repeated option, each of which may be a list. NULL if there is none. */
static char **list_option(const LbOptions *options, const char *name, const char *fallback)
{
    g_autoptr(GString) all = g_string_new(NULL);
    LB_EACH (const char, value, lb_options_all(options, name))
        g_string_append_printf(all, "%s,", value);
    g_auto(GStrv) values = lb_text_split(all->str, ",");
    if (*values)
        return g_steal_pointer(&values);
    return fallback ? lb_text_split(fallback, ",") : NULL;
}

static bool write_trend(LbBoard *board, const char *path, const LbOptions *options, GError **error)
{
    int64_t last = G_MAXINT;
    g_autoptr(LbHistory) history = lb_options_number(options, "last", &last, error)
                                       ? lb_board_history(board, options, NULL, error)
                                       : NULL;
    if (!history)
        return false;
    g_auto(GStrv) metrics = list_option(options, "metric", "executed,failed,unsupported");
    g_auto(GStrv) lanes = list_option(options, "lane", NULL);
    g_autoptr(LbLedgers) ledgers = lb_ledgers_new(history);
    g_autoptr(LbSurvey) survey = lb_survey_new(history, ledgers, LB_WINDOW_CURRENT);
    g_autoptr(LbTrend) trend = lb_trend_new(survey, (const char *const *)metrics,
                                            (const char *const *)lanes, (size_t)last, error);
    g_autoptr(GBytes) chart = trend ? lb_chart_file(trend, path, error) : NULL;
    return chart && !lb_store_has_failed(board->store) && lb_publish_file(path, chart, error);
}

static bool export_rows(const char *name, const GString *rows, void *folder, GError **error)
{
    if (lb_same(folder, "-"))
        return (fwrite(rows->str, 1, rows->len, stdout) == rows->len && fflush(stdout) == 0) ||
               lb_fail(error, "cannot write the export: %s", g_strerror(errno));
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_static(rows->str, rows->len);
    return lb_publish_file(path, bytes, error);
}

static bool write_export(LbBoard *board, const char *path, const LbOptions *options, GError **error)
{
    return lb_export(board->store, board->config, lb_options_get(options, "branch"),
                     lb_options_get(options, "build"), export_rows, (void *)path, error);
}

bool lb_board_write(LbBoard *board, const char *product, const char *path, const LbOptions *options,
                    GError **error)
{
    static const struct {
        const char *name;
        bool (*write)(LbBoard *board, const char *path, const LbOptions *options, GError **error);
    } products[] = {{"report", write_report}, {"trend", write_trend}, {"export", write_export}};
    if (!lb_options_check(options, error))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(products); i++) {
        if (!lb_same(product, products[i].name))
            continue;
        if (!lb_filled(path) || (lb_same(path, "-") && products[i].write != write_export))
            return lb_fail(error, "say where the %s goes, with -o", product);
        if (!lb_board_begin(board, false, error))
            return false;
        GError *cause = NULL;
        products[i].write(board, path, options, &cause);
        return lb_board_end(board, cause, error);
    }
    return lb_fail(error, "there is no product '%s'", product);
}
