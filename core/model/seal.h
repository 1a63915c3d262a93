/* A file's identity: a digest of what it says, whichever way it was saved. Digests are stored, so
 * what goes into one never changes. */
#pragma once

#include "core/model/source.h"

/* Sorts the claims and sets the digest. */
void lb_source_seal(LbSource *source);
/* Sets its origin, and seals it. */
void lb_source_locate(LbSource *source, bool from_folder);
