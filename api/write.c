/* The products that go to files: the site, a chart and the export. */
#include "api/question.h"

#include "report/chart/file.h"
#include "report/export.h"
#include "report/publish.h"
#include "report/site/site.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

/* What is delivered once the transaction has ended, so that a slow disk or reader holds no lock. */
typedef struct {
    GHashTable *site;
    GBytes *chart;
    FILE *spool; /* the export, on its way to standard output */
} Product;

static void clear_product(Product *product)
{
    g_clear_pointer(&product->site, g_hash_table_unref);
    g_clear_pointer(&product->chart, g_bytes_unref);
    if (product->spool)
        (void)fclose(product->spool);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Product, clear_product)

static bool make_report(LbBoard *board, G_GNUC_UNUSED const char *path, const LbOptions *options,
                        Product *product, GError **error)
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
    return (product->site = lb_site_files(history, &site, error)) != NULL;
}

static bool deliver_report(const Product *product, const char *path, const LbOptions *options,
                           GError **error)
{
    if (lb_options_has(options, "single-file") && g_str_has_suffix(path, ".html"))
        return lb_publish_page(path, g_hash_table_lookup(product->site, "index.html"), error);
    return lb_publish_site(path, product->site, error);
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

static bool make_trend(LbBoard *board, const char *path, const LbOptions *options, Product *product,
                       GError **error)
{
    int64_t last = G_MAXINT;
    g_autoptr(LbHistory) history = lb_options_number(options, "last", &last, error)
                                       ? lb_board_history(board, options, NULL, error)
                                       : NULL;
    if (!history)
        return false;
    g_auto(GStrv) metrics = list_option(options, "metric", LB_USUAL_METRICS);
    g_auto(GStrv) lanes = list_option(options, "lane", NULL);
    g_autoptr(LbLedgers) ledgers = lb_ledgers_new(history);
    g_autoptr(LbSurvey) survey = lb_survey_new(history, ledgers, LB_WINDOW_CURRENT);
    g_autoptr(LbTrend) trend = lb_trend_new(survey, (const char *const *)metrics,
                                            (const char *const *)lanes, (size_t)last, error);
    return trend && (product->chart = lb_chart_file(trend, path, error)) != NULL;
}

static bool deliver_trend(const Product *product, const char *path,
                          G_GNUC_UNUSED const LbOptions *options, GError **error)
{
    return lb_publish_file(path, product->chart, error);
}

static bool export_to_folder(const char *name, const GString *rows, void *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_static(rows->str, rows->len);
    return lb_publish_file(path, bytes, error);
}

static bool export_to_stream(G_GNUC_UNUSED const char *name, const GString *rows, void *stream,
                             GError **error)
{
    return (fwrite(rows->str, 1, rows->len, stream) == rows->len && fflush(stream) == 0) ||
           lb_fail(error, "cannot write the export%s: %s",
                   stream == stdout ? "" : " to a temporary file", g_strerror(errno));
}

static FILE *open_spool(GError **error)
{
    g_autofree char *path = NULL;
    int descriptor = g_file_open_tmp("litboard-XXXXXX", &path, error);
    if (descriptor < 0)
        return NULL;
    (void)unlink(path);
    return fdopen(descriptor, "w+");
}

static bool make_export(LbBoard *board, const char *path, const LbOptions *options,
                        Product *product, GError **error)
{
    const char *branch = lb_options_get(options, "branch"),
               *build = lb_options_get(options, "build");
    if (!lb_same(path, "-"))
        return lb_export(board->store, board->config, branch, build, export_to_folder, (void *)path,
                         error);
    struct stat output;
    bool may_stall = fstat(STDOUT_FILENO, &output) != 0 || !S_ISREG(output.st_mode);
    if (may_stall && !(product->spool = open_spool(error)))
        return false;
    return lb_export(board->store, board->config, branch, build, export_to_stream,
                     may_stall ? product->spool : stdout, error);
}

static bool deliver_export(const Product *product, G_GNUC_UNUSED const char *path,
                           G_GNUC_UNUSED const LbOptions *options, GError **error)
{
    enum { CHUNK = 64 * 1024 };
    if (!product->spool)
        return true;
    g_autoptr(GString) rows = g_string_sized_new(CHUNK);
    rewind(product->spool);
    while (g_string_set_size(rows, fread(rows->str, 1, CHUNK, product->spool))->len)
        if (!export_to_stream(NULL, rows, stdout, error))
            return false;
    return !ferror(product->spool) || lb_fail(error, "cannot read the export's temporary file");
}

bool lb_board_write(LbBoard *board, const char *product, const char *path, const LbOptions *options,
                    GError **error)
{
    static const struct {
        const char *name;
        bool (*make)(LbBoard *, const char *path, const LbOptions *, Product *, GError **);
        bool (*deliver)(const Product *, const char *path, const LbOptions *, GError **);
    } products[] = {{"report", make_report, deliver_report},
                    {"trend", make_trend, deliver_trend},
                    {"export", make_export, deliver_export}};
    if (!lb_options_check(options, error))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(products); i++) {
        if (!lb_same(product, products[i].name))
            continue;
        if (!lb_filled(path) || (lb_same(path, "-") && products[i].make != make_export))
            return lb_fail(error, "say where the %s goes, with -o", product);
        if (!lb_board_begin(board, false, error))
            return false;
        GError *cause = NULL;
        g_auto(Product) made = {0};
        products[i].make(board, path, options, &made, &cause);
        return lb_board_end(board, cause, error) &&
               products[i].deliver(&made, path, options, error);
    }
    return lb_fail(error, "there is no product '%s'", product);
}
