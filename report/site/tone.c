#include "report/site/tone.h"

const char *lb_tone_class(LbTone tone)
{
    static const char *const classes[LB_STRONG + 1] = {
        [LB_GOOD] = "good", [LB_BAD] = "bad", [LB_CAUTION] = "caution"};
    return classes[tone] ? classes[tone] : "neutral";
}
