/* Findings as GitHub Actions workflow commands. */
#include "report/answers/layouts.h"

static void append_escaped(GString *out, const char *text, const char *special)
{
    for (; *text; text++) {
        if (strchr(special, *text))
            g_string_append_printf(out, "%%%02X", *text);
        else
            g_string_append_c(out, *text);
    }
}

static void annotate(GString *out, const json_t *finding, const json_t *place)
{
    const char *severity = lb_json_text(finding, "severity");
    g_string_append_printf(out, "::%s ", lb_same(severity, "note") ? "notice" : severity);
    if (place) {
        append_escaped(g_string_append(out, "file="), lb_json_text(place, "file"), "%\r\n:,");
        g_string_append_printf(out, ",line=%d,", (int)lb_json_int(place, "line"));
    }
    g_autofree char *message =
        g_strconcat(lb_json_text(finding, "message"), "\n", lb_json_text(finding, "fix"), NULL);
    g_string_append_printf(out, "title=%s::", lb_json_text(finding, "rule"));
    append_escaped(out, message, "%\r\n");
    g_string_append_c(out, '\n');
}

void lb_findings_annotations(LbDocument *document, json_t *answer)
{
    LB_EACH_JSON (finding, json_object_get(answer, "findings")) {
        if (lb_json_flag(finding, "waived"))
            continue;
        if (!lb_json_count(finding, "locations"))
            annotate(document->text, finding, NULL);
        LB_EACH_JSON (place, json_object_get(finding, "locations"))
            annotate(document->text, finding, place);
    }
}
