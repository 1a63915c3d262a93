/* A file's origin is the path that it was read from: relative to the working folder if it lies
 * below that, and "ARCHIVE:MEMBER" within an archive. Shards often share a name, but seldom an
 * origin. Format version 1 kept no origins, so a stored file may have only its name. */
#pragma once

#include "core/base/base.h"

#define LB_STANDARD_INPUT "standard input"

char *lb_origin_of(const char *path);
/* Anything can be piped in, so this origin says nothing of which shard a file is. */
bool lb_origin_is_pipe(const char *origin);
/* Whether `origin` is `place`, or a member of the archive that `place` is. */
bool lb_origin_is_at(const char *origin, const char *place);
/* Whether two files lay side by side. */
bool lb_origins_share_folder(const char *a, const char *b);
/* Whether two names or origins end in the same file name. */
bool lb_same_file_name(const char *a, const char *b);
