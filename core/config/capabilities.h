/* The config's [capability] sections: one thing that a device can do, under many spellings. A "*"
 * in a section's name stands for what it matches in a spelling, or for a phrase's group, so that
 * each sub-group size is a capability of its own. The strings that these return last for ever. */
#pragma once

#include "core/base/strings.h"

typedef struct LbCapabilities LbCapabilities;

/* `sections` are LbSection, already checked. */
LbCapabilities *lb_capabilities_new(const GPtrArray *sections);
void lb_capabilities_free(LbCapabilities *capabilities);

/* The capability that a feature's name spells, or NULL. A capability's name spells itself. */
const char *lb_capability_of(const LbCapabilities *capabilities, const char *feature);
/* Every spelling of one, as strings. They stay the table's. */
const GPtrArray *lb_capability_spellings(const LbCapabilities *capabilities,
                                         const char *capability);
/* Appends the capabilities whose phrases the text has. */
void lb_capabilities_phrased(const LbCapabilities *capabilities, const char *text,
                             GPtrArray *found);
