/* Option names, through the public interface alone. */
#include <glib/gstdio.h>
#include <litboard/litboard.h>
#include <stdlib.h>
#include <string.h>

#define MISSPELT "there is no option 'dry_run'; did you mean 'dry-run'?"

/* A database with one build, and options that name it. */
typedef struct {
    char *folder, *database, *results;
    LbOptions *options;
    LbBoard *board;
} Fixture;

static bool ingest(Fixture *fixture, const char *build, GError **error)
{
    lb_options_add(fixture->options, "build", build);
    return lb_board_ingest(fixture->board, (const char *[]){fixture->results, NULL},
                           fixture->options, error);
}

static void set_up(Fixture *fixture, G_GNUC_UNUSED const void *unused)
{
    fixture->folder = g_dir_make_tmp("litboard-XXXXXX", NULL);
    fixture->database = g_build_filename(fixture->folder, "board.db", NULL);
    fixture->results = g_build_filename(fixture->folder, "cuda.json", NULL);
    g_assert_true(g_file_set_contents(
        fixture->results, "{\"tests\": [{\"name\": \"S :: a\", \"code\": \"PASS\"}]}", -1, NULL));
    fixture->options = lb_options_new();
    lb_options_add(fixture->options, "db", fixture->database);
    fixture->board = lb_board_open(LB_ACCESS_WRITE, fixture->options, NULL);
    g_assert_true(ingest(fixture, "first", NULL));
}

static void tear_down(Fixture *fixture, G_GNUC_UNUSED const void *unused)
{
    lb_board_close(fixture->board);
    lb_options_free(fixture->options);
    g_assert_cmpint(g_remove(fixture->database), ==, 0);
    g_assert_cmpint(g_remove(fixture->results), ==, 0);
    /* This fails if a refused call left a file. */
    g_assert_cmpint(g_rmdir(fixture->folder), ==, 0);
    g_free(fixture->database);
    g_free(fixture->results);
    g_free(fixture->folder);
}

static bool has_build(const Fixture *fixture, const char *build)
{
    g_autoptr(LbOptions) options = lb_options_new();
    lb_options_add(options, "build", build);
    g_autoptr(LbAnswer) answer = lb_board_ask(fixture->board, "matrix", options, NULL);
    return answer != NULL;
}

static void assert_misspelt(const GError *error)
{
    g_assert_error(error, LB_ERROR, LB_ERROR_FAILED);
    g_assert_cmpstr(error->message, ==, MISSPELT);
}

static void test_a_misspelt_dry_run_prunes_nothing(Fixture *fixture,
                                                   G_GNUC_UNUSED const void *unused)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(LbOptions) options = lb_options_new();
    lb_options_add(options, "build", "first");
    lb_options_add(options, "lane", "cuda");
    lb_options_add(options, "dry_run", NULL);
    g_assert_null(lb_board_ask(fixture->board, "prune", options, &error));
    assert_misspelt(error);
    g_assert_true(has_build(fixture, "first"));
}

static void test_ingest_stores_nothing(Fixture *fixture, G_GNUC_UNUSED const void *unused)
{
    g_autoptr(GError) error = NULL;
    lb_options_add(fixture->options, "dry_run", NULL);
    g_assert_false(ingest(fixture, "second", &error));
    assert_misspelt(error);
    g_assert_false(has_build(fixture, "second"));
}

static void test_no_product_is_written(Fixture *fixture, G_GNUC_UNUSED const void *unused)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = g_build_filename(fixture->folder, "export", NULL);
    lb_options_add(fixture->options, "dry_run", NULL);
    g_assert_false(lb_board_write(fixture->board, "export", path, fixture->options, &error));
    assert_misspelt(error);
    g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
}

/* The caller frees the text with free(). */
static char *print_runs(const Fixture *fixture, GError **error)
{
    g_autoptr(LbAnswer) answer = lb_board_ask(fixture->board, "runs", NULL, NULL);
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    bool written = lb_answer_write(answer, fixture->options, out, error);
    g_assert_cmpint(fclose(out), ==, 0);
    g_assert_cmpint(written, ==, size > 0);
    return text;
}

static void test_no_answer_is_printed(Fixture *fixture, G_GNUC_UNUSED const void *unused)
{
    g_autoptr(GError) error = NULL;
    lb_options_add(fixture->options, "dry_run", NULL);
    char *text = print_runs(fixture, &error);
    assert_misspelt(error);
    g_assert_cmpstr(text, ==, "");
    free(text);
}

static void test_one_set_serves_every_call(Fixture *fixture, G_GNUC_UNUSED const void *unused)
{
    g_autofree char *chart = g_build_filename(fixture->folder, "trend.svg", NULL);
    lb_options_add(fixture->options, "dry-run", NULL);
    lb_options_add(fixture->options, "name", "S :: a");
    lb_options_add(fixture->options, "metric", "failed");
    lb_options_add(fixture->options, "format", "json");
    g_autoptr(LbBoard) other = lb_board_open(LB_ACCESS_READ, fixture->options, NULL);
    g_assert_nonnull(other);
    g_assert_true(ingest(fixture, "second", NULL));
    g_autoptr(LbAnswer) answer = lb_board_ask(other, "why", fixture->options, NULL);
    g_assert_nonnull(answer);
    g_assert_true(lb_board_write(other, "trend", chart, fixture->options, NULL));
    g_assert_cmpint(g_remove(chart), ==, 0);
    char *text = print_runs(fixture, NULL);
    g_assert_nonnull(strstr(text, "\"second\""));
    free(text);
}

static void test_open_suggests_only_a_near_name(void)
{
    static const char *const cases[][2] = {
        {"dry_run", MISSPELT},
        {"--db", "there is no option '--db'; did you mean 'db'?"},
        {"FAIL_ON", "there is no option 'FAIL_ON'; did you mean 'fail-on'?"},
        {"lanes", "there is no option 'lanes'; did you mean 'lane'?"},
        {"verbose", "there is no option 'verbose'"},
        {"", "there is no option ''"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(LbOptions) options = lb_options_new();
        lb_options_add(options, cases[i][0], "value");
        g_assert_null(lb_board_open(LB_ACCESS_MEMORY, options, &error));
        g_assert_cmpstr(error->message, ==, cases[i][1]);
    }
}

static void add(const char *path, void (*test)(Fixture *, const void *))
{
    g_test_add(path, Fixture, NULL, set_up, test, tear_down);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/options/open", test_open_suggests_only_a_near_name);
    add("/options/ask", test_a_misspelt_dry_run_prunes_nothing);
    add("/options/ingest", test_ingest_stores_nothing);
    add("/options/write", test_no_product_is_written);
    add("/options/answer", test_no_answer_is_printed);
    add("/options/shared", test_one_set_serves_every_call);
    return g_test_run();
}
