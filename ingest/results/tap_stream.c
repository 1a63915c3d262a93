#include "ingest/results/tap_stream.h"

#include "core/model/test_name.h"

#include <inttypes.h>

enum { DEEPEST = 16 };

typedef struct {
    char *name, *reason;
    LbStatus status;
    LbOutput output;
} Test;

typedef struct {
    size_t indent;
    int64_t last_number;
    int64_t planned, seen;   /* `planned` is -1 until a plan comes */
    size_t first, unclaimed; /* its tests, and those whose parent's result is still to come */
    char *running;           /* the announced name of that parent */
} Level;

struct LbTapStream {
    LbReading *reading;
    GHashTable *names;
    char *script, *problem;
    GPtrArray *tests;
    Level levels[DEEPEST];
    size_t depth;
    LbOutput comments;
    Test *failure; /* the last result, if it failed: Perl and YAML explain it afterwards */
    char *skip_all;
    int64_t results, in_sequence;
    size_t yaml_indent; /* 0 outside a block */
    bool has_version, is_declared, is_kernel, bailed_out;
};

static void free_test(void *data)
{
    Test *test = data;
    g_free(test->name);
    g_free(test->reason);
    lb_output_clear(&test->output);
    g_free(test);
}

LbTapStream *lb_tap_stream_new(LbReading *reading, const char *script, GHashTable *names)
{
    LbTapStream *stream = g_new(LbTapStream, 1);
    *stream = (LbTapStream){.reading = reading,
                            .names = names,
                            .script = g_strdup(script),
                            .tests = g_ptr_array_new_with_free_func(free_test),
                            .levels = {{.planned = -1}}};
    return stream;
}

static bool is_fulfilled(const Level *level)
{
    return level->planned >= 0 && level->seen >= level->planned;
}

static bool is_under_way(const Level *level)
{
    return level->seen < level->planned;
}

/* KTAP need not indent, so its version inside a plan opens a subtest. */
static bool opens_flat_subtest(const Level *level, const LbTapLine *line)
{
    return line->kind == LB_TAP_VERSION && line->is_kernel && line->indent == level->indent &&
           is_under_way(level);
}

bool lb_tap_stream_ends_before(const LbTapStream *stream, const LbTapLine *line)
{
    const Level *root = stream->levels;
    bool in_flat_subtest = stream->depth && !root[1].indent;
    if (line->indent || in_flat_subtest || opens_flat_subtest(root, line))
        return false;
    if (line->kind == LB_TAP_VERSION)
        return stream->results || root->planned >= 0;
    if (line->kind == LB_TAP_PLAN)
        return root->planned >= 0;
    if (line->kind == LB_TAP_RESULT)
        return line->number == 1 && (root->seen || is_fulfilled(root));
    return line->kind == LB_TAP_SUBTEST && is_fulfilled(root);
}

bool lb_tap_stream_is_last(const LbTapStream *stream, const LbTapLine *line)
{
    return line->kind == LB_TAP_RESULT && !line->indent &&
           stream->levels->seen + 1 == stream->levels->planned;
}

G_GNUC_PRINTF(2, 3) static void note_problem(LbTapStream *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!stream->problem)
        stream->problem = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

static Test *add_test(LbTapStream *stream, const char *name, LbStatus status, const char *reason)
{
    Test *test = g_new(Test, 1);
    *test = (Test){.name = g_strdup(name), .reason = g_strdup(reason), .status = status};
    /* Comments before a pass are often the last test's, or totals that mention skips. */
    if (status != LB_PASS) {
        test->output = stream->comments;
        stream->comments = (LbOutput){0};
    }
    g_ptr_array_add(stream->tests, test);
    return test;
}

static void name_children(LbTapStream *stream, Level *level, const char *parent)
{
    for (; level->unclaimed < stream->tests->len; level->unclaimed++) {
        Test *test = stream->tests->pdata[level->unclaimed];
        g_autofree char *own = test->name;
        test->name = g_strconcat(parent, LB_NAME_SEPARATOR, own, NULL);
    }
    g_clear_pointer(&level->running, g_free);
}

static bool has_failure(const LbTapStream *stream, size_t first)
{
    for (size_t i = first; i < stream->tests->len; i++)
        if (lb_status_failed(((Test *)stream->tests->pdata[i])->status))
            return true;
    return false;
}

/* A test that was announced and has no result is where the program ended. */
static void close_level(LbTapStream *stream)
{
    Level *level = &stream->levels[stream->depth];
    if (level->running) {
        g_autofree char *name = g_steal_pointer(&level->running);
        bool stopped_inside = stream->problem;
        note_problem(stream, "ends during '%s'", name);
        const char *reason = stream->comments.text ? NULL : "the program ended in this test";
        if (level->unclaimed == stream->tests->len) {
            add_test(stream, name, LB_FAIL, reason);
        } else {
            if (stopped_inside && !has_failure(stream, level->unclaimed))
                add_test(stream, LB_SUITE_ERROR, LB_FAIL, reason);
            name_children(stream, level, name);
        }
    }
    if (level->planned >= 0 && level->seen != level->planned)
        note_problem(stream, "plans %s, and has %s", lb_count(level->planned, "test").text,
                     lb_number(level->seen).text);
    stream->depth -= stream->depth > 0;
}

static Level *open_level(LbTapStream *stream, size_t indent, size_t first)
{
    if (stream->depth + 1 == DEEPEST) {
        note_problem(stream, "nests deeper than the limit of %d", DEEPEST);
        return &stream->levels[stream->depth];
    }
    Level *level = &stream->levels[++stream->depth];
    *level = (Level){.indent = indent, .planned = -1, .first = first, .unclaimed = first};
    return level;
}

static Level *level_at(LbTapStream *stream, size_t indent)
{
    size_t first = stream->tests->len;
    while (stream->levels[stream->depth].indent > indent) {
        first = stream->levels[stream->depth].first;
        close_level(stream);
    }
    Level *level = &stream->levels[stream->depth];
    return level->indent < indent ? open_level(stream, indent, first) : level;
}

static void read_result(LbTapStream *stream, const LbTapLine *line)
{
    Level *level = level_at(stream, line->indent);
    if (stream->depth && level[-1].indent == level->indent && is_fulfilled(level)) {
        close_level(stream);
        level--;
    }
    level->seen++;
    stream->results++;
    stream->in_sequence += line->number < 0 || line->number == level->last_number + 1;
    level->last_number = line->number;
    g_autofree char *numbered =
        g_strdup_printf("test %" PRId64, line->number < 0 ? level->seen : line->number);
    g_autofree char *announced = g_steal_pointer(&level->running);
    const char *name = lb_filled(line->name) ? line->name : announced;
    name = lb_filled(name) ? name : numbered;
    stream->failure = NULL;
    Test *own = NULL;
    if (level->unclaimed == stream->tests->len) {
        own = add_test(stream, name, line->status, line->reason);
        level->unclaimed++;
    } else {
        if (lb_status_failed(line->status) && !has_failure(stream, level->unclaimed))
            own = add_test(stream, LB_SUITE_ERROR, line->status, line->reason);
        for (size_t i = level->unclaimed; line->status == LB_XFAIL && i < stream->tests->len; i++) {
            Test *child = stream->tests->pdata[i];
            child->status = lb_status_failed(child->status) ? LB_XFAIL : child->status;
        }
        name_children(stream, level, name);
    }
    if (own && (lb_status_failed(own->status) || own->status == LB_XFAIL))
        stream->failure = own;
    lb_output_clear(&stream->comments);
}

/* KUnit and Test::More 0.99 put the name inside the subtest; TAP 14 puts it before. */
static void read_subtest(LbTapStream *stream, const LbTapLine *line)
{
    Level *level = level_at(stream, line->indent);
    if (stream->depth && !level->seen && level->planned < 0 && !level[-1].running)
        level--;
    lb_text_set(&level->running, line->name);
    stream->failure = NULL;
    lb_output_clear(&stream->comments);
}

static void read_plan(LbTapStream *stream, const LbTapLine *line)
{
    level_at(stream, line->indent)->planned = line->number;
    stream->is_declared = true;
    stream->failure = NULL;
    if (!line->indent && line->status == LB_UNSUPPORTED && !line->number) {
        lb_text_set(&stream->skip_all, line->reason);
    }
}

static bool read_yaml(LbTapStream *stream, const LbTapLine *line, const char *text)
{
    const char *content = text + line->indent;
    if (!stream->yaml_indent) {
        stream->yaml_indent = stream->results && lb_same(content, "---") ? line->indent : 0;
        return stream->yaml_indent;
    }
    bool inside = !*content || line->indent >= stream->yaml_indent;
    if (!inside || (line->indent == stream->yaml_indent && lb_same(content, "...")))
        stream->yaml_indent = 0;
    else if (stream->failure)
        lb_output_append_line(&stream->failure->output, content);
    return inside;
}

static bool expects_results(const LbTapStream *stream)
{
    const Level *root = stream->levels;
    return !stream->bailed_out && (root->planned < 0 || is_under_way(root));
}

static void read_comment(LbTapStream *stream, const char *text)
{
    text += strspn(text, "# \t");
    bool explains_failure = stream->failure && !stream->is_kernel;
    lb_output_append_line(explains_failure ? &stream->failure->output : &stream->comments, text);
}

bool lb_tap_stream_read(LbTapStream *stream, const LbTapLine *line, const char *text)
{
    if (read_yaml(stream, line, text))
        return true;
    stream->is_kernel |= line->is_kernel;
    switch (line->kind) {
    case LB_TAP_VERSION:
        stream->has_version = stream->is_declared = true;
        if (opens_flat_subtest(level_at(stream, line->indent), line))
            open_level(stream, line->indent, stream->tests->len);
        return true;
    case LB_TAP_PLAN:
        read_plan(stream, line);
        return true;
    case LB_TAP_RESULT:
        /* Many programs print "ok" of something. */
        if (line->number < 0 && !(stream->is_declared && expects_results(stream)))
            return false;
        read_result(stream, line);
        return true;
    case LB_TAP_SUBTEST:
        read_subtest(stream, line);
        return true;
    case LB_TAP_BAIL_OUT:
        g_clear_pointer(&stream->problem, g_free);
        note_problem(stream, "stops at \"%.200s\"", line->reason);
        stream->bailed_out = true;
        read_comment(stream, line->reason);
        return true;
    case LB_TAP_COMMENT:
        read_comment(stream, text);
        return expects_results(stream) && stream->is_declared;
    case LB_TAP_OTHER:
        if (stream->is_kernel && expects_results(stream) && *text)
            read_comment(stream, text);
        break;
    }
    return false;
}

void lb_tap_stream_judge(LbTapStream *stream, LbStatus status, const char *reason)
{
    if (!stream->tests->len && !stream->is_declared)
        add_test(stream, "", status, reason);
    else if (status == LB_FAIL && !has_failure(stream, 0))
        add_test(stream, LB_SUITE_ERROR, status, reason);
    if (!stream->depth)
        stream->levels->unclaimed = stream->tests->len;
}

/* Names need not differ, and a pass must not hide a skip. */
static void keep_test(LbTapStream *stream, const Test *test)
{
    const char *separator = stream->script && *test->name ? LB_NAME_SEPARATOR : "";
    char *name = g_strconcat(stream->script ? stream->script : "", separator, test->name, NULL);
    size_t uses = GPOINTER_TO_SIZE(g_hash_table_lookup(stream->names, name)) + 1;
    bool is_repeat = uses > 1 && !lb_name_is_placeholder(name, false);
    g_autofree char *own = is_repeat ? g_strdup_printf("%s (%zu)", name, uses) : g_strdup(name);
    g_hash_table_insert(stream->names, name, GSIZE_TO_POINTER(uses));
    lb_reading_add(stream->reading, &(LbCase){.name = own,
                                              .status = test->status,
                                              .seconds = -1,
                                              .reason = test->reason,
                                              .output = lb_output_text(&test->output),
                                              .dropped = test->output.dropped});
}

void lb_tap_stream_finish(LbTapStream *stream)
{
    enum { ENOUGH_RESULTS = 3 };
    /* A build tool may have indented all of it. */
    const Level *root = &stream->levels[stream->depth && !stream->levels->seen];
    for (size_t levels = stream->depth + 1; levels; levels--)
        close_level(stream);
    if (root->planned < 0 && stream->levels->planned < 0 &&
        (stream->results ? !stream->is_kernel : stream->has_version))
        note_problem(stream, "ends without its plan");
    if (stream->skip_all && !stream->tests->len)
        add_test(stream, stream->script ? "" : "(all tests)", LB_UNSUPPORTED, stream->skip_all);
    bool is_sure =
        stream->script || stream->has_version || stream->in_sequence >= ENOUGH_RESULTS ||
        (stream->is_declared && (stream->in_sequence || stream->skip_all || stream->bailed_out));
    LB_EACH (const Test, test, is_sure ? stream->tests : NULL)
        keep_test(stream, test);
    if (is_sure && stream->problem)
        lb_source_doubt(stream->reading->source, "the TAP of %s %s",
                        stream->script ? stream->script : "a program", stream->problem);
    g_ptr_array_unref(stream->tests);
    lb_output_clear(&stream->comments);
    g_free(stream->script);
    g_free(stream->problem);
    g_free(stream->skip_all);
    g_free(stream);
}
