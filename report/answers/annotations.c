#include "report/answers/annotations.h"

#include "audit/rules/audit.h"

static void append_escaped(GString *out, const char *text, const char *special)
{
    for (; *text; text++) {
        if (strchr(special, *text))
            g_string_append_printf(out, "%%%02X", *text);
        else
            g_string_append_c(out, *text);
    }
}

static void annotate(GString *out, const LbFinding *finding, const LbPlace *place)
{
    g_string_append_printf(
        out, "::%s ",
        finding->severity == LB_SEVERITY_NOTE ? "notice" : lb_severity_name(finding->severity));
    if (place) {
        append_escaped(g_string_append(out, "file="), place->file, "%\r\n:,");
        g_string_append_printf(out, ",line=%d,", (int)place->line);
    }
    g_autofree char *message = g_strconcat(finding->message, "\n", finding->fix, NULL);
    g_string_append_printf(out, "title=%s::", finding->rule);
    append_escaped(out, message, "%\r\n");
    g_string_append_c(out, '\n');
}

void lb_findings_annotations(LbDocument *document, const void *answer)
{
    LB_EACH (const LbFinding, finding, ((const LbAuditAnswer *)answer)->findings) {
        if (finding->waived)
            continue;
        if (!finding->places->len)
            annotate(document->text, finding, NULL);
        LB_EACH (const LbPlace, place, finding->places)
            annotate(document->text, finding, place);
    }
}
