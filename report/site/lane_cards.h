/* A lane at a glance, as the overview, the lanes, readiness and the summary show it. */
#pragma once

#include "report/document.h"
#include "report/site/content.h"

typedef struct {
    const char *word;
    LbTone tone;
} LbLaneState;

LbLaneState lb_lane_state(const LbSite *site, const LbLane *lane);
/* Whether it has a card. */
bool lb_site_lists_lane(const LbSite *site, const LbLane *lane);
json_t *lb_lane_card(const LbSite *site, const LbLane *lane);
json_t *lb_lane_cards(const LbSite *site);
json_t *lb_run_view(const LbSite *site, const LbEntry *entry);
json_t *lb_revision_views(const LbSite *site, const LbRun *run);
