#include "report/answers/why.h"

#include "report/answers/disables.h"
#include "report/answers/why_feature.h"
#include "report/answers/why_test.h"

static json_t *tracker_json(const LbDisables *disables)
{
    json_t *json = lb_disables_form.json(disables);
    lb_json_set_text(json, "name",
                     ((const LbDisable *)disables->rows->pdata[0])->citation->tracker);
    lb_json_set_text(json, "kind", "tracker");
    return json;
}

static json_t *why_json(const void *data)
{
    const LbWhyAnswer *answer = data;
    if (answer->tracker)
        return tracker_json(answer->tracker);
    return answer->test ? lb_why_test_json(answer->test) : lb_why_feature_json(answer->feature);
}

static void why_layout(LbDocument *document, const void *data)
{
    const LbWhyAnswer *answer = data;
    if (answer->test)
        lb_why_test_layout(document, answer->test);
    else if (answer->tracker)
        lb_disables_form.layout(document, answer->tracker);
    else
        lb_why_feature_layout(document, answer->feature);
}

static void why_sheet(LbDocument *document, json_t *json)
{
    const char *kind = lb_json_text(json, "kind");
    if (lb_same(kind, "test"))
        lb_why_test_sheet(document, json);
    else if (lb_same(kind, "tracker"))
        lb_disables_form.sheet(document, json);
    else
        lb_why_feature_sheet(document, json);
}

const LbForm lb_why_form = {.json = why_json,
                            .layout = why_layout,
                            .sheet = why_sheet,
                            .free = (GDestroyNotify)lb_why_answer_free};
