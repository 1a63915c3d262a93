#include "report/site/chart_views.h"

#include "report/chart/chart.h"
#include "report/site/links.h"

static json_t *linked_chart(const LbSite *site, const LbTrend *trend)
{
    json_t *view = lb_chart_view(trend);
    LB_EACH_JSON (row, lb_json_list(view, "rows"))
        lb_view_take_href(row, "href", lb_build_href(site, lb_json_text(row, "build")));
    return view;
}

json_t *lb_news_chart(const LbSite *site)
{
    g_autoptr(LbTrend) trend = lb_news_trend(site->history, site->nights);
    return site->history->build->position ? linked_chart(site, trend) : NULL;
}

json_t *lb_site_chart(const LbSite *site, const char *metrics, const char *lane)
{
    g_auto(GStrv) names = lb_text_split(metrics, ",");
    g_autoptr(LbTrend) trend =
        lb_trend_new(site->survey, (const char *const *)names,
                     lane ? (const char *const[]){lane, NULL} : NULL, LB_TREND_BUILDS, NULL);
    return trend ? linked_chart(site, trend) : NULL;
}
