#include "ingest/results/deqp_runner.h"

#include "ingest/io/bounds.h"
#include "ingest/results/piglit.h"

typedef struct {
    const char *word;
    LbStatus status;
    const char *reason;
} Outcome;

static const Outcome outcomes[] = {
    {"Pass", LB_PASS, NULL},
    {"Skip", LB_UNSUPPORTED, NULL},
    {"Warn", LB_PASS, NULL},
    {"Fail", LB_FAIL, NULL},
    {"Crash", LB_FAIL, "crashed"},
    {"Timeout", LB_TIMEOUT, NULL},
    {"Missing", LB_UNRESOLVED, "the test program gave no result for it"},
    {"Flake", LB_FLAKYPASS, NULL},
    {"KnownFlake", LB_FLAKYPASS, NULL},
    {"ExpectedFail", LB_XFAIL, NULL},
    {"UnexpectedPass", LB_XPASS, "the baseline expects it to fail"},
    {"UnexpectedImprovement(Pass)", LB_XPASS, "the baseline expects it to fail"},
    {"UnexpectedImprovement(Warn)", LB_XPASS, "the baseline expects it to fail"},
    {"UnexpectedImprovement(Fail)", LB_FAIL, "the baseline expects it to fail in a worse way"},
    {"UnexpectedImprovement(Skip)", LB_UNSUPPORTED, "the baseline expects it to fail"},
};

typedef struct {
    char *name;
    const char *word;
    const Outcome *outcome; /* NULL for an unknown word */
    double seconds;
} Row;

static char *unquote(char *cell)
{
    size_t length = strlen(g_strstrip(cell));
    if (length < 2 || *cell != '"' || cell[length - 1] != '"')
        return cell;
    cell[length - 1] = '\0';
    return cell + 1;
}

/* From the right, since piglit's names may have commas in them, and nothing is quoted. */
static char *take_last_cell(char *line, char separator)
{
    size_t length = strlen(line);
    const char *from = line + length;
    if (length > 1 && line[length - 1] == '"')
        from = memrchr(line, '"', length - 1);
    char *cut = from ? memrchr(line, separator, (size_t)(from - line)) : NULL;
    if (!cut)
        return NULL;
    *cut = '\0';
    return unquote(cut + 1);
}

static char *take_last_filled_cell(char *line, char separator)
{
    char *cell = take_last_cell(line, separator);
    while (cell && !*cell)
        cell = take_last_cell(line, separator);
    return cell;
}

/* Cuts `line` up. */
static bool parse_row(char *line, char separator, Row *row)
{
    char *cell = take_last_filled_cell(line, separator);
    *row = (Row){.seconds = -1};
    if (cell && g_ascii_isdigit(*cell)) {
        row->seconds = lb_seconds_parse(cell);
        cell = take_last_filled_cell(line, separator);
    }
    if (!cell || !g_ascii_isalpha(*cell) || strchr(cell, ' '))
        return false;
    row->word = cell;
    for (char *end = line + strlen(line); end > line && end[-1] == separator; end--)
        end[-1] = '\0';
    row->name = unquote(line);
    for (size_t i = 0; i < G_N_ELEMENTS(outcomes) && !row->outcome; i++)
        if (!g_ascii_strcasecmp(cell, outcomes[i].word))
            row->outcome = &outcomes[i];
    return *row->name;
}

static bool is_blank(const char *line)
{
    line += strspn(line, " \t,;\"");
    return !*line || *line == '#';
}

static bool starts_with_name(const char *text)
{
    static GRegex *name;
    return g_regex_match(lb_regex(&name, "^\"?[^ ,;\t:/.@]+[.@]"), text, 0, NULL);
}

/* The words are common ones, so the name must be one of dEQP's, piglit's or IGT's too. */
static bool is_telling(const Row *row)
{
    return lb_text_after(row->name, "dEQP-") || lb_text_after(row->name, "KHR-") ||
           (lb_same(row->word, row->outcome->word) && starts_with_name(row->name));
}

/* Its first rows decide, under at most a title and a header. */
static bool opens_table(const char *head, char separator)
{
    enum { MOST_TITLES = 3, ENOUGH_ROWS = 50 };
    g_autofree char *copy = g_strdup(head);
    char *cursor = copy;
    int titles = 0, rows = 0, others = 0;
    bool telling = false;
    for (char *line; rows < ENOUGH_ROWS && (line = lb_text_next_line(&cursor));) {
        Row row;
        if (is_blank(line))
            continue;
        if (parse_row(g_strchomp(line), separator, &row) && row.outcome) {
            telling |= is_telling(&row);
            rows++;
        } else if (rows) {
            others++;
        } else if (++titles > MOST_TITLES) {
            return false;
        }
    }
    /* A job's log may quote a few rows. */
    return telling && others <= 1 + rows / 10;
}

static void add_row(LbReading *reading, const Row *row)
{
    g_autofree char *name = lb_piglit_name(row->name);
    LbCase test = {.name = name, .seconds = row->seconds};
    if (!row->outcome) {
        lb_reading_add_coded(reading, test, row->word);
        return;
    }
    test.status = row->outcome->status;
    test.reason = row->outcome->reason;
    lb_reading_add(reading, &test);
}

/* Returns whether any row shows what only a list of all results has. */
static bool read_rows(LbReading *reading, LbStream *text, char separator)
{
    g_autoptr(GString) line = g_string_new(NULL);
    bool timed = false, passes = false, terminated;
    for (int64_t number = 1; lb_stream_read_line(text, line, LB_LONGEST_LOG, &terminated);
         number++) {
        Row row;
        if (is_blank(line->str))
            continue;
        bool may_be_title = !reading->source->claims->len &&
                            !(strchr(line->str, separator) && starts_with_name(line->str));
        bool parsed = parse_row(g_strchomp(line->str), separator, &row);
        bool known = parsed && row.outcome;
        if (may_be_title && !known)
            continue;
        if (!terminated && (!known || (timed && row.seconds < 0)))
            lb_source_doubt(reading->source, "it is cut off in line %s", lb_number(number).text);
        else if (!parsed)
            lb_source_doubt(reading->source, "line %s is not a test and its status",
                            lb_number(number).text);
        if (known || (parsed && terminated))
            add_row(reading, &row);
        timed |= known && row.seconds >= 0;
        passes |= known && row.outcome->status >= LB_FLAKYPASS;
    }
    return timed || passes;
}

bool lb_read_deqp_runner(LbReading *reading, LbStream *text)
{
    static GRegex *baseline;
    g_autofree char *file = g_path_get_basename(reading->source->path);
    /* The runner's input, such as radv-fails.txt, has the same rows and tells of no run. */
    if (g_regex_match(lb_regex(&baseline, "(?i)(?<![a-z])(x?fails|baseline|expect\\w*)\\b"), file,
                      0, NULL))
        return false;
    g_autofree char *head = lb_stream_copy_head(text);
    const char *separator = ",;\t";
    while (*separator && !opens_table(head, *separator))
        separator++;
    if (!*separator)
        return false;
    bool is_whole = read_rows(reading, text, *separator) && !strcasestr(file, "failures");
    reading->source->format = is_whole ? LB_FORMAT_DEQP_RUNNER : LB_FORMAT_DEQP_FAILURES;
    /* No warning: results.csv is usually beside it. */
    if (!is_whole)
        lb_json_set_text(reading->source->facts, "problem",
                         "it lists only unexpected results; results.csv has them all");
    return true;
}
