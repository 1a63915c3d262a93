#include "report/answers/triage.h"

#include "audit/triage/triage.h"

/* These keep a comment under GitHub's 65,536 characters. Past the budget, a class shows one cause
 * and a list one line.
 */
enum { MOST_CAUSES = 8, MOST_FAILURES = 5, MOST_LOSSES = 15, LONGEST_PART = 200, BUDGET = 20000 };

static const struct {
    const char *name, *title;
    LbTone tone;
} classes[] = {
    [LB_CLASS_NEW] = {"new", "New failures", LB_BAD},
    [LB_CLASS_UNKNOWN] = {"unknown", "Unknown: the base never ran the lane", LB_CAUTION},
    [LB_CLASS_INHERITED] = {"inherited", "Failing on the base too", LB_PLAIN},
    [LB_CLASS_FLAKY] = {"flaky", "Flaky on the base", LB_PLAIN},
    [LB_CLASS_KNOWN_ISSUE] = {"known-issue", "Known issues", LB_PLAIN},
};

static const struct {
    const char *name, *words;
    LbTone tone;
} verdicts[] = {
    [LB_TRIAGE_BLOCKED] = {"blocked", "BLOCKED", LB_BAD},
    [LB_TRIAGE_UNKNOWN] = {"unknown", "UNKNOWN", LB_CAUTION},
    [LB_TRIAGE_CLEAR] = {"clear", "CLEAR", LB_GOOD},
};

static json_t *changes_json(const GPtrArray *changes)
{
    json_t *list = json_array();
    LB_EACH (const LbTriageChange, one, changes)
        json_array_append_new(list, json_pack("{s:s, s:s, s:s}", "test", one->test, "lane",
                                              one->lane, "evidence", one->evidence));
    return list;
}

static json_t *triage_json(const void *data)
{
    const LbTriage *triage = data;
    json_t *failures = json_array();
    LB_EACH (const LbTriaged, one, triage->failures)
        json_array_append_new(
            failures, json_pack("{s:s, s:s, s:s, s:s, s:s?, s:s, s:s?, s:s?, s:o}", "test",
                                one->test, "lane", one->lane, "status", lb_status_name(one->status),
                                "class", classes[one->class].name, "cause", one->cause, "evidence",
                                one->evidence, "issue", one->issue, "follows", one->follows,
                                "owners", lb_strings_json(one->owners)));
    return json_pack("{s:{s:s, s:s}, s:s?, s:s, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "base",
                     "branch", triage->base_branch, "build", triage->base_build, "older_base",
                     triage->older_base, "verdict", verdicts[triage->verdict].name, "lanes",
                     lb_strings_json(triage->lanes), "failures", failures, "lost",
                     changes_json(triage->lost), "new_xfails", changes_json(triage->new_xfails),
                     "gained", changes_json(triage->gained), "left_out",
                     lb_strings_json(triage->left_out), "incomplete",
                     lb_strings_json(triage->incomplete), "notes", lb_strings_json(triage->notes));
}

static char *headline(const LbTriage *triage, const int64_t *counts)
{
    g_autoptr(LbStrings) parts = lb_strings_new();
    if (counts[LB_CLASS_NEW])
        lb_strings_add(parts, lb_count(counts[LB_CLASS_NEW], "new failure").text);
    if (triage->lost->len)
        lb_strings_printf(parts, "%s of coverage", lb_count(triage->lost->len, "loss").text);
    if (counts[LB_CLASS_UNKNOWN])
        lb_strings_printf(parts, "%s with nothing to compare",
                          lb_count(counts[LB_CLASS_UNKNOWN], "failure").text);
    if (triage->incomplete->len)
        lb_strings_add(parts, lb_count(triage->incomplete->len, "incomplete run").text);
    if (parts->len)
        return lb_strings_join(parts, ", ", 0);
    lb_strings_add(parts, triage->failures->len ? "no failure is this change's" : "no failures");
    if (triage->left_out->len)
        lb_strings_printf(parts, "but %s %s left out", lb_count(triage->left_out->len, "test").text,
                          triage->left_out->len == 1 ? "was" : "were");
    if (triage->lanes_not_run)
        lb_strings_printf(parts, "%s %s did not run", triage->left_out->len ? "and" : "but",
                          lb_count(triage->lanes_not_run, "lane").text);
    return lb_strings_join(parts, ", ", 0);
}

static char *shortened(const LbDocument *document, const char *text)
{
    return document->all ? g_strdup(text) : lb_text_shorten(text, LONGEST_PART);
}

static char *result_line(const LbDocument *document, const char *test, const char *lane,
                         const char *evidence)
{
    g_autofree char *name = shortened(document, test);
    g_autofree char *words = shortened(document, evidence);
    return g_strdup_printf("%s on %s: %s", name, lane, words);
}

static char *failure_line(const LbDocument *document, const LbTriaged *failure)
{
    g_autofree char *owners = lb_strings_join(failure->owners, ", ", 3);
    g_autofree char *start = result_line(document, failure->test, failure->lane, failure->evidence);
    g_autofree char *hang = failure->follows ? shortened(document, failure->follows) : NULL;
    GString *line = g_string_new(start);
    if (hang)
        g_string_append_printf(line, "; after the hang of %s", hang);
    if (failure->issue && failure->class != LB_CLASS_KNOWN_ISSUE)
        g_string_append_printf(line, "; known issue %s", failure->issue);
    if (*owners)
        g_string_append_printf(line, "; owned by %s", owners);
    return g_string_free(line, false);
}

/* Writes the failures from `first` that share its class and cause, and returns the next one's
 * place. */
static size_t add_cause(LbDocument *document, const GPtrArray *failures, size_t first)
{
    const LbTriaged *lead = failures->pdata[first];
    g_autoptr(LbStrings) lines = lb_strings_new();
    size_t next = first;
    for (const LbTriaged *one; (one = lb_array_at(failures, next)) && one->class == lead->class &&
                               one->signature == lead->signature;
         next++)
        g_ptr_array_add(lines, failure_line(document, one));
    g_autofree char *cause = shortened(document, lead->cause ? lead->cause : "no error text");
    lb_code_item(document, classes[lead->class].tone, cause);
    lb_lines(document, 1, LB_PLAIN, lines, MOST_FAILURES);
    return next;
}

static bool has_room(const LbDocument *document, size_t causes)
{
    return document->all || !causes || (causes < MOST_CAUSES && document->text->len < BUDGET);
}

static void add_class(LbDocument *document, const LbTriage *triage, const int64_t *counts,
                      LbClass class)
{
    size_t next = 0;
    for (LbClass earlier = 0; earlier < class; earlier++)
        next += (size_t)counts[earlier];
    size_t end = next + (size_t)counts[class];
    if (next < end)
        lb_heading(document, classes[class].tone, "%s (%s)", classes[class].title,
                   lb_number(counts[class]).text);
    for (size_t causes = 0; next < end && has_room(document, causes); causes++)
        next = add_cause(document, triage->failures, next);
    lb_more_item(document, 0, end - next);
}

static void add_list(LbDocument *document, LbTone tone, const char *title, const LbStrings *lines)
{
    size_t most = document->text->len < BUDGET ? MOST_LOSSES : 1;
    lb_headed_lines(document, tone, lines, most, "%s (%s)", title, lb_number(lines->len).text);
}

static void add_changes(LbDocument *document, LbTone tone, const char *title,
                        const GPtrArray *changes)
{
    g_autoptr(LbStrings) lines = lb_strings_new();
    LB_EACH (const LbTriageChange, one, changes)
        g_ptr_array_add(lines, result_line(document, one->test, one->lane, one->evidence));
    add_list(document, tone, title, lines);
}

static void explain_deletions(LbDocument *document, const LbTriage *triage)
{
    if (triage->older_base)
        lb_paragraph(document, LB_PLAIN,
                     "Tests that are gone came to %s after %s. If the change is older than they "
                     "are, rebase it, or give --base %s:%s.",
                     triage->base_branch, triage->older_base, triage->base_branch,
                     triage->older_base);
    if (triage->has_deletions)
        lb_paragraph(document, LB_PLAIN,
                     "A test is also gone if its rename could not be followed. If that is meant, "
                     "a waiver in litboard.ini lets it through.");
}

static void triage_layout(LbDocument *document, const void *data)
{
    const LbTriage *triage = data;
    int64_t counts[LB_CLASSES] = {0};
    LB_EACH (const LbTriaged, failure, triage->failures)
        counts[failure->class]++;
    g_autofree char *summary = headline(triage, counts);
    g_autofree char *lanes = lb_strings_join(triage->lanes, ", ", 8);
    g_autofree char *notes = lb_strings_join(triage->notes, "; ", 4);
    lb_heading(document, verdicts[triage->verdict].tone, "%s: %s", verdicts[triage->verdict].words,
               summary);
    lb_paragraph(document, LB_PLAIN, "%s executed on %s, against %s %s%s%s.",
                 lb_count(triage->executed, "test").text, *lanes ? lanes : "no lane",
                 triage->base_branch, triage->base_build, *notes ? "; " : "", notes);
    add_class(document, triage, counts, LB_CLASS_NEW);
    add_changes(document, LB_BAD, "Lost coverage", triage->lost);
    explain_deletions(document, triage);
    add_list(document, LB_CAUTION, "Incomplete runs", triage->incomplete);
    for (LbClass class = LB_CLASS_UNKNOWN; class < LB_CLASSES; class ++)
        add_class(document, triage, counts, class);
    g_autoptr(LbStrings) left_out = lb_strings_new();
    LB_EACH (const char, test, triage->left_out)
        g_ptr_array_add(left_out, shortened(document, test));
    add_list(document, LB_CAUTION, "Left out, as if by a filter", left_out);
    add_changes(document, LB_CAUTION, "Newly expected to fail", triage->new_xfails);
    add_changes(document, LB_GOOD, "Skipped on the base, and passing", triage->gained);
}

static void sheet(LbDocument *document, json_t *answer)
{
    static const char keys[] = "test,lane,class,cause,evidence,issue,owners";
    lb_table_start(document, keys);
    LB_EACH_JSON (failure, json_object_get(answer, "failures"))
        lb_cells_of(document, failure, keys);
    LB_EACH_JSON (loss, json_object_get(answer, "lost")) {
        json_auto_t *row = json_copy(loss);
        lb_json_set_text(row, "class", "lost");
        lb_cells_of(document, row, keys);
    }
    lb_table_end(document);
}

const LbForm lb_triage_form = {.json = triage_json,
                               .layout = triage_layout,
                               .sheet = sheet,
                               .free = (GDestroyNotify)lb_triage_free};
