#include "report/site/site.h"

#include "audit/rules/news.h"

#include "core/base/date.h"
#include "report/answers/ready.h"
#include "report/publish.h"
#include "report/site/assets.h"
#include "report/site/badge.h"
#include "report/site/headline.h"
#include "report/site/lane_cards.h"
#include "report/site/links.h"
#include "report/site/lists.h"
#include "report/site/pages.h"
#include "report/site/summary.h"
#include "report/site/test_scripts.h"
#include "report/site/tone.h"
#include "report/template.h"

static const struct {
    const char *name, *label;
    json_t *(*view)(const LbSite *site); /* NULL for a page that its script fills */
    bool in_menu;
} pages[] = {
    {"index", "Overview", lb_overview_view, true},
    {"matrix", "Matrix", NULL, true},
    {"changes", "Changes", lb_changes_view, true},
    {"coverage", "Coverage", lb_coverage_view, true},
    {"disables", "Disables", lb_disables_view, true},
    {"lanes", "Lanes", lb_lanes_view, true},
    {"trends", "Trends", lb_trends_view, true},
    {"builds", "Builds", lb_builds_view, true},
    {"readiness", "Readiness", lb_readiness_view, true},
    {"test", "Test", NULL, false},
    {"list", "List", NULL, false},
};

static json_t *verdict_view(const LbSite *site)
{
    LbVerdict verdict = site->ready->verdict;
    g_autofree char *reasons = lb_verdict_reasons(site->ready);
    json_t *view = json_pack("{s:s, s:s, s:s}", "words", lb_verdict_words(verdict), "tone",
                             lb_tone_class(lb_verdict_tone(verdict)), "reasons", reasons);
    lb_view_set_href(site, view, "readiness", NULL, NULL);
    return view;
}

static json_t *frame_view(const LbSite *site)
{
    const LbBuild *build = site->history->build;
    g_autofree char *title = lb_text_line(site->options->title ? site->options->title : "litboard");
    /* A time taken from the clock would make two reports of the same files differ. */
    json_t *view = json_pack(
        "{s:s, s:s, s:s, s:s, s:s, s:b, s:b, s:s, s:s, s:o}", "site_title", title, "branch",
        build->branch, "build_name", build->name, "build_day", lb_date_day(build->date).text,
        "build_time", (build->dated ? lb_date_instant(build->date) : lb_date_day(build->date)).text,
        "named_by_day", lb_same(build->name, lb_date_day(build->date).text), "single_file",
        site->options->single_file, "signature", LB_SITE_SIGNATURE, "version", lb_version(),
        "verdict", verdict_view(site));
    json_object_set_new(view, "commits",
                        site->commit ? lb_revision_views(site, build->runs->pdata[0])
                                     : json_array());
    return view;
}

static json_t *menu_view(const LbSite *site, const char *current)
{
    json_t *menu = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(pages) && pages[i].in_menu; i++) {
        json_t *item = json_pack("{s:s, s:s, s:b}", "name", pages[i].name, "label", pages[i].label,
                                 "current", lb_same(current, pages[i].name));
        lb_view_set_href(site, item, pages[i].name, NULL, NULL);
        json_array_append_new(menu, item);
    }
    return menu;
}

static json_t *render_section(const LbSite *site, size_t page, json_t *view, json_t *frame,
                              GError **error)
{
    json_object_update_missing(view, frame);
    g_autofree char *template = g_strconcat(pages[page].name, ".html", NULL);
    g_autoptr(GString) body = g_string_new(NULL);
    if (!lb_render(body, site->options->templates, template, view, error))
        return NULL;
    return json_pack("{s:s, s:b, s:o}", "name", pages[page].name, "scripted", !pages[page].view,
                     "body", lb_markup(body->str));
}

static bool add_page(const LbSite *site, GHashTable *files, size_t page, json_t *frame,
                     json_t *sections, GError **error)
{
    json_auto_t *view = json_pack("{s:s, s:o, s:O, s:b}", "page_title", pages[page].label, "menu",
                                  menu_view(site, pages[page].name), "sections", sections,
                                  "needs_data", site->options->single_file || !pages[page].view);
    json_object_update_missing(view, frame);
    g_autofree char *path = g_strconcat(pages[page].name, ".html", NULL);
    GString *html = g_string_new(NULL);
    bool rendered = lb_render(html, site->options->templates, "frame.html", view, error);
    if (!strstr(html->str, LB_SITE_SIGNATURE))
        g_string_append(html, "<!-- " LB_SITE_SIGNATURE " -->\n");
    lb_site_add_file(files, path, html);
    return rendered;
}

static bool add_files(const LbSite *site, GHashTable *files, GError **error)
{
    /* These take longest to pack, and do so while the views are made. */
    LbPacker *test_scripts = lb_test_scripts(site->grid);
    json_auto_t *frame = frame_view(site);
    json_auto_t *sections = json_array();
    /* The views come first, since the assets hold their lists. */
    json_auto_t *views = json_array();
    for (size_t page = 0; page < G_N_ELEMENTS(pages); page++)
        json_array_append_new(views, pages[page].view ? pages[page].view(site) : json_object());
    lb_site_add_assets(site, files, test_scripts, frame);
    for (size_t page = 0; page < G_N_ELEMENTS(pages); page++) {
        if (json_array_append_new(sections, render_section(site, page, json_array_get(views, page),
                                                           frame, error)) != 0)
            return false;
        if (site->options->single_file)
            continue;
        if (!add_page(site, files, page, frame, sections, error))
            return false;
        json_array_clear(sections);
    }
    if (site->options->single_file && !add_page(site, files, 0, frame, sections, error))
        return false;
    lb_site_add_file(files, "summary.md", lb_summary_markdown(site));
    GString *badge = g_string_new(NULL);
    bool rendered = lb_write_badge(site, badge, error);
    lb_site_add_file(files, "badge.svg", badge);
    return rendered;
}

static char *only_commit(const LbHistory *history)
{
    const LbRun *run = lb_array_at(history->build->runs, 0);
    g_autoptr(GPtrArray) revisions = run ? lb_store_revisions(history->store, run) : NULL;
    return revisions && revisions->len == 1 ? g_strdup(((LbRevision *)revisions->pdata[0])->commit)
                                            : NULL;
}

GHashTable *lb_site_files(LbHistory *history, const LbSiteOptions *options, GError **error)
{
    g_autoptr(LbLedgers) ledgers = lb_ledgers_new(history);
    g_autoptr(GPtrArray) nights = lb_earlier_nights(history, ledgers, LB_TREND_BUILDS - 1);
    g_autoptr(LbSurvey) survey = lb_survey_new(history, ledgers, LB_WINDOW_CURRENT);
    g_autoptr(LbWaivers) waivers = lb_waivers_new(history);
    g_autoptr(LbAuditAnswer) audit = lb_audit_with_news(survey, waivers);
    LbWindow *window = survey->window;
    /* The verdict rests on the build's own runs alone. */
    bool all_own = true;
    LB_EACH (const LbColumn, column, window->columns)
        all_own &= column->run->build == history->build;
    g_autoptr(LbSurvey) own_runs = all_own ? NULL : lb_survey_new(history, ledgers, LB_WINDOW_OWN);
    g_autoptr(LbEvents) events = lb_events_new(window, ledgers, options->against);
    g_autoptr(LbReadyAnswer) ready =
        lb_ready(all_own ? survey : own_runs, events, waivers, lb_date_now());
    g_autoptr(LbDiff) diff = lb_diff(window, ledgers, events);
    g_clear_pointer(&events, lb_events_free);
    lb_add_latest_night(nights, history, ledgers);
    g_autofree char *commit = only_commit(history);
    g_autoptr(LbLists) lists = lb_lists_new();
    LbSite site = {.options = options,
                   .history = history,
                   .ledgers = ledgers,
                   .window = window,
                   .features = lb_survey_features(survey),
                   .survey = survey,
                   .audit = audit,
                   .diff = diff,
                   .ready = ready,
                   .commit = commit,
                   .waivers = waivers,
                   .nights = nights,
                   .lists = lists};
    g_autoptr(LbGrid) grid = lb_grid_new(&site);
    site.grid = grid;
    g_autoptr(GHashTable) files = lb_table_new((GDestroyNotify)g_bytes_unref);
    return add_files(&site, files, error) ? g_steal_pointer(&files) : NULL;
}
