#include "report/site/pages.h"

#include "report/site/chart_views.h"

enum { MOST_FEATURES = 4 };

json_t *lb_trends_view(const LbSite *site)
{
    json_t *charts = json_array();
    json_array_append_new(charts, lb_news_chart(site));
    json_array_append_new(charts, lb_site_chart(site, LB_USUAL_METRICS, NULL));
    LB_EACH_STRING (metric, ((const char *const[]){"executed", "failed", "unsupported", "pass-rate",
                                                   "hollow", "duration", NULL}))
        json_array_append_new(charts, lb_site_chart(site, metric, "*"));
    int shown = 0;
    LB_EACH (const LbFeature, feature, site->features) {
        g_autofree char *metric = g_strconcat("feature:", feature->name, NULL);
        if (feature->required && !feature->echo && shown++ < MOST_FEATURES)
            json_array_append_new(charts, lb_site_chart(site, metric, "*"));
    }
    return json_pack(
        "{s:o, s:b, s:s}", "charts", charts, "has_past", site->history->build->position > 0, "span",
        lb_count(MIN((int64_t)site->history->build->position + 1, LB_TREND_BUILDS), "build").text);
}
