#include "report/answers/findings.h"
#include "report/table.h"

static json_t *finding_json(const LbFinding *finding)
{
    json_t *places = json_array();
    LB_EACH (const LbPlace, place, finding->places)
        json_array_append_new(
            places, json_pack("{s:s, s:I, s:s, s:s, s:s?, s:s?}", "file", place->file, "line",
                              (json_int_t)place->line, "text", place->text, "test", place->test,
                              "shared_file", place->shared_file, "tracker", place->tracker));
    return json_pack("{s:s, s:s, s:s, s:s, s:s, s:o, s:o, s:o, s:s, s:b, s:o, s:o, s:o, s:o}", "id",
                     finding->id, "rule", finding->rule, "subject", finding->subject, "severity",
                     lb_severity_name(finding->severity), "message", finding->message, "lanes",
                     lb_strings_json(finding->lanes), "tests", lb_strings_json(finding->tests),
                     "evidence", lb_strings_json(finding->evidence), "fix", finding->fix, "waived",
                     finding->waived, "waivers", lb_strings_json(finding->waivers),
                     "unwaived_tests", lb_strings_json(finding->unwaived_tests), "locations",
                     places, "owners", lb_strings_json(finding->owners));
}

json_t *lb_unchecked_json(const LbAuditAnswer *answer)
{
    json_t *list = json_array();
    LB_EACH (const LbUnchecked, unchecked, answer->unchecked)
        json_array_append_new(
            list, json_pack("{s:s, s:s}", "rule", unchecked->rule, "needs", unchecked->needs));
    return list;
}

json_t *lb_findings_json(json_t *json, const LbAuditAnswer *answer)
{
    json_t *list = lb_json_list(json, "findings");
    LB_EACH (const LbFinding, finding, answer->findings) {
        json_t *item = finding_json(finding);
        if (answer->compared)
            lb_json_set_flag(item, "new", finding->is_new);
        json_array_append_new(list, item);
    }
    json_object_set_new(json, "not_checked", lb_unchecked_json(answer));
    lb_json_set_int(json, "tests", (int64_t)answer->tests);
    return json;
}

LbTone lb_finding_tone(const LbFinding *finding)
{
    static const LbTone tones[] = {LB_BAD, LB_CAUTION, LB_FAINT};
    return finding->waived ? LB_FAINT : tones[finding->severity];
}

const char *lb_finding_label(const LbFinding *finding)
{
    return finding->waived ? "waived" : lb_severity_name(finding->severity);
}

char *lb_findings_count(const GPtrArray *findings)
{
    int64_t unwaived[LB_SEVERITY_NOTE + 1] = {0}, waived = 0;
    LB_EACH (const LbFinding, finding, findings) {
        unwaived[finding->severity] += !finding->waived;
        waived += finding->waived;
    }
    g_autoptr(LbStrings) parts = lb_strings_new();
    for (LbSeverity severity = 0; severity <= LB_SEVERITY_NOTE; severity++)
        if (unwaived[severity])
            lb_strings_add(parts, lb_count(unwaived[severity], lb_severity_name(severity)).text);
    if (waived)
        lb_strings_add(parts, lb_count(waived, "waived finding").text);
    return parts->len ? lb_strings_join(parts, ", ", 0) : g_strdup("no findings");
}

char *lb_never_ran_text(const LbAuditAnswer *answer, const char *where)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s of %s ran %s", lb_number(answer->never_ran->len).text,
                    lb_count((int64_t)answer->tests, "test").text, where);
    if (answer->stranded)
        g_string_append_printf(text, ", %s for want of a lane's full run",
                               answer->stranded == answer->never_ran->len
                                   ? "all"
                                   : lb_number((int64_t)answer->stranded).text);
    return g_string_free(text, false);
}

/* Each rule gets one place, then a quarter of them, then the rest, so a busy one hides no other. */
static bool *choose_findings(const GPtrArray *findings, size_t most)
{
    bool *chosen = g_new0(bool, findings->len + 1);
    const size_t shares[] = {1, most / 4, most};
    for (size_t turn = 0, taken = 0; turn < G_N_ELEMENTS(shares); turn++) {
        for (size_t i = 0, in_rule = 0; i < findings->len; i++) {
            const LbFinding *finding = findings->pdata[i], *before = lb_array_at(findings, i - 1);
            in_rule = before && before->rule == finding->rule ? in_rule + 1 : 0;
            bool take =
                !most || (!chosen[i] && taken < most && in_rule < shares[turn] && !finding->waived);
            chosen[i] |= take;
            taken += take;
        }
    }
    return chosen;
}

static const char *group_of(const LbFinding *finding)
{
    return finding->waived ? "waived" : finding->rule;
}

static void add_not_shown(LbDocument *document, const GPtrArray *hidden)
{
    g_autoptr(LbStrings) groups = lb_strings_new();
    g_autoptr(LbStrings) counts = lb_strings_new();
    LB_EACH (const LbFinding, finding, hidden)
        lb_strings_add_once(groups, group_of(finding));
    LB_EACH (const char, group, groups) {
        int64_t count = 0;
        LB_EACH (const LbFinding, finding, hidden)
            count += lb_same(group_of(finding), group);
        lb_strings_printf(counts, "%s %s", lb_number(count).text, group);
    }
    g_autofree char *summary = lb_strings_join(counts, ", ", 0);
    if (*summary)
        lb_paragraph(document, LB_PLAIN, "Not shown: %s.", summary);
}

static bool evidence_names_tests(const LbFinding *finding)
{
    size_t next = 0;
    LB_EACH (const char, line, finding->evidence)
        next += next < finding->tests->len && g_str_has_prefix(line, finding->tests->pdata[next]);
    return next == finding->tests->len;
}

/* Says what it leaves out: "and 2 more" after a list of lanes would read as two more lanes. */
static void add_evidence(LbDocument *document, const LbFinding *finding)
{
    const char *first = lb_array_at(finding->evidence, 0);
    bool stands_for_tests =
        first && finding->tests->len > 1 && g_str_has_prefix(first, finding->tests->pdata[0]);
    if (document->all || (finding->tests->len && evidence_names_tests(finding)) ||
        (!stands_for_tests && finding->evidence->len < 3)) {
        lb_lines(document, 1, LB_FAINT, finding->evidence, 1);
        return;
    }
    LbPhrase more = stands_for_tests ? lb_count(finding->tests->len - 1, "more test")
                                     : lb_count(finding->evidence->len - 1, "more line");
    lb_item(document, 1, LB_FAINT, NULL, "%s", first);
    lb_item(document, 1, LB_FAINT, NULL, "and %s", more.text);
}

void lb_findings_layout(LbDocument *document, const GPtrArray *findings, size_t most)
{
    g_autofree bool *chosen = choose_findings(findings, lb_document_limit(document, most));
    g_autoptr(GPtrArray) hidden = g_ptr_array_new();
    for (size_t i = 0; i < findings->len; i++) {
        LbFinding *finding = findings->pdata[i];
        if (!chosen[i]) {
            g_ptr_array_add(hidden, finding);
            continue;
        }
        lb_item(document, 0, lb_finding_tone(finding), lb_finding_label(finding), "%s [%s]",
                finding->message, finding->rule);
        add_evidence(document, finding);
        g_autofree char *owners =
            lb_strings_join(finding->owners, ", ", lb_document_limit(document, 4));
        if (*owners)
            lb_item(document, 1, LB_FAINT, NULL, "owned by %s", owners);
        if (document->all && !finding->places->len && !evidence_names_tests(finding))
            lb_lines(document, 1, LB_PLAIN, finding->tests, 0);
        if (document->all)
            lb_item(document, 1, LB_PLAIN, "fix", "%s", finding->fix);
    }
    add_not_shown(document, hidden);
}

void lb_unchecked_layout(LbDocument *document, const LbAuditAnswer *answer)
{
    g_autoptr(LbStrings) inputs = lb_strings_new();
    LB_EACH (const LbUnchecked, unchecked, answer->unchecked)
        lb_strings_add_once(inputs, unchecked->needs);
    if (inputs->len)
        lb_heading(document, LB_PLAIN, "Not checked");
    LB_EACH (const char, input, inputs) {
        g_autoptr(LbStrings) rules = lb_strings_new();
        LB_EACH (const LbUnchecked, unchecked, answer->unchecked)
            if (lb_same(unchecked->needs, input))
                lb_strings_add(rules, unchecked->rule);
        g_autofree char *names = lb_strings_join(rules, ", ", 0);
        lb_item(document, 0, LB_PLAIN, names, "needs %s", input);
    }
}

void lb_findings_sheet(LbDocument *document, json_t *json)
{
    lb_table_of(document, json_object_get(json, "findings"),
                "id,rule,subject,severity,message,lanes,tests,evidence,fix,waived");
}
