/* The site in brief: Markdown for a CI job's summary, and a badge. */
#include "report/site/pages.h"

#include "report/publish.h"
#include "report/template.h"

enum {
    MOST_FINDINGS = 20,
    MOST_LANES = 100,
    LARGEST_SUMMARY = 1000 * 1000 /* GitHub allows 1 MiB */
};

static void add_lanes(LbDocument *document, const LbSite *site)
{
    json_auto_t *lanes = lb_json_head(site->lanes, MOST_LANES);
    lb_table_start(document, "lane,state,build,tests,executed,failed,hollow");
    LB_EACH_JSON (lane, lanes) {
        lb_cells_of(document, lane, "name");
        lb_cell(document, lb_same(lb_json_text(lane, "tone"), "bad") ? LB_BAD : LB_PLAIN,
                lb_json_text(lane, "state"));
        lb_cells_of(document, json_object_get(lane, "run"), "build");
        lb_cells_of(document, lb_json_flag(lane, "present") ? json_object_get(lane, "run") : NULL,
                    "tests,executed,failed,hollow");
    }
    lb_table_end(document);
}

GString *lb_summary_markdown(const LbSite *site)
{
    LbDocument *document = lb_document_new(LB_AS_MARKDOWN, false, false);
    json_auto_t *verdict = lb_verdict_view(site);
    g_autofree char *title =
        lb_text_line(site->options->title ? site->options->title : site->history->build->branch);
    lb_heading(document, LB_PLAIN, "%s %s: %s", title, site->history->build->name,
               lb_json_text(verdict, "words"));
    lb_paragraph(document, LB_STRONG, "%s.", site->headline);
    lb_paragraph(document, LB_PLAIN, "%s.", lb_json_text(verdict, "reasons"));
    add_lanes(document, site);
    lb_causes_layout(document, json_object_get(site->diff, "causes"));
    if (site->audit->findings->len)
        lb_heading(document, LB_PLAIN, "Findings");
    lb_findings_layout(document, site->audit->findings, MOST_FINDINGS);
    GString *text = lb_document_finish(document);
    if (text->len > LARGEST_SUMMARY) {
        const char *last_line = memrchr(text->str, '\n', LARGEST_SUMMARY);
        g_string_append(g_string_truncate(text, last_line ? (size_t)(last_line - text->str) : 0),
                        "\n\nThe site has the rest.\n");
    }
    return g_string_append(text, "\n<!-- " LB_SITE_SIGNATURE " -->\n");
}

bool lb_write_badge(const LbSite *site, GString *out, GError **error)
{
    enum { LABEL_WIDTH = 54, PADDING = 14 };
    json_auto_t *view = lb_verdict_view(site);
    g_autofree char *words = g_ascii_strdown(lb_json_text(view, "words"), -1);
    const char *tone = lb_json_text(view, "tone");
    int length = (int)((double)strlen(words) * 5.9), width = length + PADDING;
    json_object_update_new(view,
                           json_pack("{s:s, s:s, s:s, s:i, s:i, s:i, s:i}", "signature",
                                     LB_SITE_SIGNATURE, "words", words, "colour",
                                     lb_same(tone, "good")  ? "#1a7f37"
                                     : lb_same(tone, "bad") ? "#cf222e"
                                                            : "#9a6700",
                                     "width", LABEL_WIDTH + width, "value_width", width,
                                     "text_length", length, "text_x", LABEL_WIDTH + PADDING / 2));
    return lb_render(out, "badge.svg", view, error);
}
