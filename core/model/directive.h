/* Names for the `directive` of a tree's entries, beside lit's own keywords. */
#pragma once

#define LB_FOLDER_GATE "lit.local.cfg" /* config.unsupported */
#define LB_RUN_CONDITION "%if"
