#include "report/site/summary.h"

#include "report/answers/causes.h"
#include "report/answers/findings.h"
#include "report/answers/ready.h"
#include "report/publish.h"
#include "report/site/headline.h"
#include "report/site/lane_cards.h"
#include "report/table.h"

enum {
    MOST_FINDINGS = 20,
    MOST_LANES = 100,
    LARGEST_SUMMARY = 1000 * 1000 /* GitHub allows 1 MiB */
};

static void add_lane(LbDocument *document, const LbSite *site, const LbLane *lane)
{
    const LbEntry *latest = lb_lane_latest(lane);
    const LbColumn *column = lb_window_column(site->window, lane->name);
    const LbRun *run = column ? column->run : &(LbRun){0};
    LbLaneState state = lb_lane_state(site, lane);
    lb_cell(document, LB_PLAIN, lane->name);
    lb_cell(document, state.tone, state.word);
    lb_cell(document, LB_PLAIN, latest ? latest->run->build->name : "–");
    const int64_t counts[] = {run->tests, run->executed, run->failed, lb_run_hollow(run)};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        lb_cell(document, LB_PLAIN, column ? lb_number(counts[i]).text : "–");
}

static void add_lanes(LbDocument *document, const LbSite *site)
{
    size_t shown = 0;
    lb_table_start(document, "lane,state,build,tests,executed,failed,hollow");
    LB_EACH (const LbLane, lane, site->history->lanes)
        if (lb_site_lists_lane(site, lane) && shown++ < MOST_LANES)
            add_lane(document, site, lane);
    lb_table_end(document);
}

GString *lb_summary_markdown(const LbSite *site)
{
    LbDocument *document = lb_document_new(LB_AS_MARKDOWN, false, false);
    g_autofree char *headline = lb_headline(site);
    g_autofree char *reasons = lb_verdict_reasons(site->ready);
    g_autofree char *title =
        lb_text_line(site->options->title ? site->options->title : site->history->build->branch);
    lb_heading(document, LB_PLAIN, "%s %s: %s", title, site->history->build->name,
               lb_verdict_words(site->ready->verdict));
    lb_paragraph(document, LB_STRONG, "%s.", headline);
    lb_paragraph(document, LB_PLAIN, "%s.", reasons);
    add_lanes(document, site);
    lb_causes_layout(document, site->diff->causes);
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
