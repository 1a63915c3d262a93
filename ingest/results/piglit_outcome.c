#include "ingest/results/piglit_outcome.h"

/* piglit counts a warning as no pass. */
static const LbPiglitOutcome outcomes[] = {
    {"pass", LB_PASS, NULL},
    {"skip", LB_UNSUPPORTED, NULL},
    {"notrun", LB_SKIPPED, NULL},
    {"fail", LB_FAIL, NULL},
    {"warn", LB_FAIL, "warned"},
    {"dmesg-warn", LB_FAIL, "the kernel warned"},
    {"dmesg-fail", LB_FAIL, NULL},
    {"crash", LB_FAIL, "crashed"},
    {"abort", LB_FAIL, "aborted the run"},
    {"incomplete", LB_FAIL, "never finished"},
    {"timeout", LB_TIMEOUT, "timed out"},
};

const LbPiglitOutcome *lb_piglit_outcome(const char *word)
{
    for (size_t i = 0; word && i < G_N_ELEMENTS(outcomes); i++)
        if (!g_ascii_strcasecmp(word, outcomes[i].word))
            return &outcomes[i];
    return NULL;
}
