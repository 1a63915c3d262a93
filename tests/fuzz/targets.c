/* A libFuzzer target for each parser. FUZZ_TARGET names the one that this program runs. */
#include "core/base/date.h"
#include "core/expr/solve.h"
#include "core/model/seal.h"
#include "core/model/tree_json.h"
#include "ingest/devices/device_file.h"
#include "ingest/io/unpack.h"
#include "ingest/recognise.h"
#include "ingest/results/json_formats.h"
#include "ingest/results/xml.h"
#include "ingest/text_formats.h"
#include "ingest/tree/directives.h"
#include "ingest/tree/guards.h"
#include "ingest/tree/suite_config.h"
#include "ingest/tree/suspects.h"
#include "ingest/tree/vocabulary.h"
#include "report/template.h"
#include "store/put.h"
#include "store/store.h"

typedef struct {
    const uint8_t *bytes;
    size_t size;
    const char *text; /* as the parsers get it: visible UTF-8 */
    LbStream *stream; /* of `text` */
    LbReading *reading;
} Input;

G_GNUC_UNUSED static void fuzz_xml(Input input)
{
    lb_read_xml(input.reading, input.stream, NULL);
}

G_GNUC_UNUSED static void fuzz_json(Input input)
{
    lb_read_json(input.reading, input.stream, NULL);
}

G_GNUC_UNUSED static void fuzz_log(Input input)
{
    lb_read_text(input.reading, input.stream, NULL);
}

/* Every runner sees every log, so these differ in their seeds alone. */
#define fuzz_ctest_log fuzz_log
#define fuzz_gtest_log fuzz_log
#define fuzz_catch2_log fuzz_log
#define fuzz_tap fuzz_log
#define fuzz_deqp_qpa fuzz_log
#define fuzz_deqp_log fuzz_log
#define fuzz_piglit fuzz_json
#define fuzz_catch2_xml fuzz_xml

G_GNUC_UNUSED static void fuzz_deqp_runner(Input input)
{
    lb_read_text(input.reading, input.stream, NULL);
}

static void recognise_member(G_GNUC_UNUSED const char *member, LbStream *bytes, size_t size,
                             void *reading)
{
    g_autoptr(LbImport) import = lb_import_new();
    if (bytes)
        lb_recognise(reading, bytes, size, false, import);
}

G_GNUC_UNUSED static void fuzz_archive(Input input)
{
    g_autoptr(LbStream) bytes = lb_stream_of_bytes(input.bytes, input.size);
    lb_unpack_each(bytes, input.size, recognise_member, input.reading);
}

G_GNUC_UNUSED static void fuzz_export(Input input)
{
    g_autoptr(LbImport) import = lb_import_new();
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)lb_arrival_free);
    g_autoptr(LbStore) store = lb_store_open(NULL, LB_ACCESS_MEMORY, NULL);
    lb_import_read(import, input.stream, "input");
    lb_import_take_runs(import, runs, &(LbNotifier){0});
    lb_store_begin(store, true, NULL);
    lb_store_put(store, runs, false, &(LbNotifier){0});
    lb_import_put_rest(import, store);
    lb_store_end(store, NULL);
}

G_GNUC_UNUSED static void fuzz_devices(Input input)
{
    lb_read_device_text(input.reading, input.text, NULL);
}

G_GNUC_UNUSED static void fuzz_config(Input input)
{
    lb_config_free(lb_config_new(input.text, "input", NULL));
}

G_GNUC_UNUSED static void fuzz_date(Input input)
{
    int64_t value;
    if (lb_date_parse(input.text, &value, NULL))
        lb_date_day(value);
    lb_duration_parse(input.text, &value);
    lb_seconds_parse(input.text);
}

G_GNUC_UNUSED static void fuzz_expression(Input input)
{
    g_autoptr(LbExpr) expr = lb_expr_parse(input.text, NULL);
    if (expr)
        g_ptr_array_unref(lb_needed_features(expr));
}

G_GNUC_UNUSED static void fuzz_directives(Input input)
{
    g_autoptr(LbTree) tree = lb_tree_new("key", "root");
    g_autoptr(LbKeywords) keywords = lb_keywords_new(input.reading->config);
    LbTreeTest *test = lb_tree_add_test(tree, "test.cpp");
    g_auto(GStrv) lines = g_strsplit(input.text, "\n", -1);
    size_t lines_read = lb_read_directives(test, lines, keywords, input.reading->config);
    lb_find_suspects(test, lines, lines_read, keywords, &tree->vocabulary);
    g_autofree char *stored = lb_tree_to_text(tree);
    lb_tree_free(lb_tree_from_text(stored));
}

G_GNUC_UNUSED static void fuzz_suite_config(Input input)
{
    g_autoptr(LbTree) tree = lb_tree_new("key", "root");
    g_autoptr(LbFolderSettings) settings = lb_folder_settings_new(NULL);
    lb_vocabulary_read(&tree->vocabulary, input.text, true);
    lb_suite_config_read(settings, input.text, "lit.local.cfg", true, input.reading->config);
}

G_GNUC_UNUSED static void fuzz_guards(Input input)
{
    g_autoptr(LbTree) tree = lb_tree_new("key", "root");
    LbGuardFinder *finder = lb_guard_finder_new("/nonexistent", input.reading->config);
    lb_find_guards(finder, lb_tree_add_test(tree, "a/test.cpp"), input.text);
    lb_guard_finder_free(finder);
}

G_GNUC_UNUSED static void fuzz_template(Input input)
{
    json_auto_t *view = json_pack("{s:s, s:[i], s:{s:b}}", "a", "<", "b", 1, "c", "d", true);
    g_autoptr(GString) out = g_string_new(NULL);
    lb_render_text(out, "input", input.text, view, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static LbConfig *config;
    if (!config)
        config = lb_config_new(NULL, "", NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    lb_text_append_visible(text, (const char *)bytes, size, "\\");
    g_autoptr(LbStream) stream = lb_stream_of_bytes(text->str, text->len);
    g_autoptr(LbSource) source = lb_source_new("input");
    g_autoptr(GPtrArray) by_device = g_ptr_array_new_with_free_func((GDestroyNotify)lb_source_free);
    g_autoptr(GPtrArray) beside = g_ptr_array_new_with_free_func((GDestroyNotify)lb_source_free);
    FUZZ_TARGET(
        (Input){bytes, size, text->str, stream,
                &(LbReading){
                    .config = config, .source = source, .by_device = by_device, .beside = beside}});
    lb_source_seal(source);
    return 0;
}
