/* Files that were passed over and lie in no lane's folder, such as a log of the whole job. */
#pragma once

#include "core/model/source.h"

/* Whether a folder that is no known lane, and has no readable results, is a lane all the same. */
bool lb_folder_is_new_lane(const LbArrival *folder);
/* Gives its passed-over files to every run of its build. False if there is no such run. */
bool lb_share_strays(const LbArrival *folder, const GPtrArray *runs);
