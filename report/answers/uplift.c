#include "report/answers/uplift.h"

#include "report/answers/change.h"
#include "report/answers/disables.h"

enum { MOST_PER_KIND = 20 };

static const struct {
    const char *key, *title;
    LbTone tone;
} kinds[] = {
    [LB_UPLIFT_PASSING] = {"now_passing", "Now passing", LB_GOOD},
    [LB_UPLIFT_UNLOCKED] = {"unlocked", "Newly unlocked", LB_GOOD},
    [LB_UPLIFT_BROKEN] = {"broken", "Broken", LB_BAD},
};

static json_t *item_json(const LbUpliftItem *item)
{
    json_t *xfails = json_array();
    LB_EACH (const LbDisable, xfail, item->xfails) {
        const LbCitation *at = xfail->citation;
        json_t *json = json_pack("{s:s, s:s, s:i, s:s?}", "expression", at->expression, "file",
                                 at->file, "line", at->line, "tracker", at->tracker);
        json_object_update_new(json, lb_disable_outcome_json(xfail));
        json_array_append_new(xfails, json);
    }
    return json_pack("{s:s, s:s?, s:s?, s:o}", "test", item->change->test, "from",
                     lb_cell_name(item->change->from), "to", lb_cell_name(item->change->to),
                     "xfails", xfails);
}

json_t *lb_uplifts_json(const LbUplifts *uplifts)
{
    json_t *all = json_array();
    LB_EACH (const LbUplift, uplift, uplifts->lanes) {
        const LbEnvironmentChange *change = uplift->lane->environment;
        json_t *json = json_pack("{s:s, s:{s:s, s:s}, s:b}", "lane", uplift->lane->name, "driver",
                                 "from", change->old_driver, "to", change->new_driver,
                                 "revisions_changed", uplift->revisions_changed);
        for (LbUpliftKind kind = 0; kind < LB_UPLIFT_END; kind++) {
            json_t *items = lb_json_list(json, kinds[kind].key);
            LB_EACH (const LbUpliftItem, item, uplift->items[kind])
                json_array_append_new(items, item_json(item));
        }
        json_array_append_new(all, json);
    }
    return all;
}

static char *item_words(const LbUpliftItem *item)
{
    const LbChange *change = item->change;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s: %s → %s", change->test, lb_change_from_words(change),
                    lb_cell_name(change->to));
    LB_EACH (const LbDisable, xfail, item->xfails) {
        const LbCitation *at = xfail->citation;
        g_autofree char *outcome = lb_disable_outcome_words(xfail);
        g_string_append_printf(text, "; XFAIL: %s at %s:%d: %s", at->expression, at->file, at->line,
                               outcome ? outcome : "narrow it");
    }
    if (!item->xfails->len && lb_cell_status(change->to) == LB_XPASS)
        g_string_append(text, "; narrow its XFAIL");
    return g_string_free(text, false);
}

void lb_uplifts_layout(LbDocument *document, const LbUplifts *uplifts)
{
    LB_EACH (const LbUplift, uplift, uplifts->lanes) {
        for (LbUpliftKind kind = 0; kind < LB_UPLIFT_END; kind++) {
            g_autoptr(LbStrings) lines = lb_strings_new();
            LB_EACH (const LbUpliftItem, item, uplift->items[kind])
                g_ptr_array_add(lines, item_words(item));
            lb_headed_lines(document, kinds[kind].tone, lines, MOST_PER_KIND,
                            "%s on %s with driver %s%s", kinds[kind].title, uplift->lane->name,
                            uplift->lane->environment->new_driver,
                            uplift->revisions_changed ? " and new revisions" : "");
        }
    }
}
