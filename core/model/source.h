/* What one file claims about a run. Every reader fills this record, and the store keeps it. */
#pragma once

#include "core/base/strings.h"
#include "core/model/format.h"
#include "core/model/log.h"
#include "core/model/status.h"

typedef struct {
    const char *name;
    const char *reason;  /* why it was skipped, the error, or the skip that a pass printed */
    const char *metrics; /* a JSON object */
    LbLog *log;
    int32_t ms; /* negative when unknown */
    /* Packed, since all of a command's claims are in memory at once. */
    LbStatus status : 4;
    uint32_t position : 27;   /* in its file */
    bool has_long_output : 1; /* more than a reason */
    /* What its runner said, for the file's digest, which must not depend on the rules that choose a
     * reason and shorten a log. If NULL, the log or else the reason stands for it. */
    const char *identity;
} LbClaim;

/* Keys of `facts`, all optional:
 *   problem    why the file does not show a whole run
 *   broken     true if it was refused, and so has no claims
 *   had        a few of the tests that a broken file named before it broke
 *   unread     other runners' results in it; see core/model/unread.h
 *   shared     true for a passed-over file that lay in no lane's folder
 *   more       how many more files were passed over, and not stored
 *   quiet      true for a log of lit -q, whose `announced` is how many tests it discovered
 *   announced  how many tests lit set out to run
 *   counted    {status: count} from lit's summary
 *   shards     [[number, of]]
 *   mode       as lit's notes gave it
 *   outputs    true if it shows what passing tests printed
 *   signs      see core/model/signs.h; no part of the digest
 *   targeted   devices that lit ran on; listed, those of the machine; features, a feature list */
typedef struct {
    char *name; /* within its lane */
    char *path; /* for messages */
    /* Where it was read from, which tells shards of one name apart; see core/model/origin.h */
    char *origin;
    bool from_folder; /* it was found in a folder or archive, not named by itself */
    LbFormat format;
    int attempt;
    char digest[33]; /* empty until it is sealed; see core/model/seal.h */
    json_t *facts;
    GArray *claims;
    GStringChunk *names, *strings; /* the claims' names, and their other texts */
    LbStrings *warnings;
} LbSource;

/* The keys of `facts` that hold devices, the most telling first. Ends with NULL. */
extern const char *const lb_device_facts[];
/* How many tests of that status its summary counts. */
int64_t lb_facts_counted(const json_t *facts, LbStatus status);

LbSource *lb_source_new(const char *path);
void lb_source_free(LbSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbSource, lb_source_free)

static inline LbClaim *lb_source_claim(const LbSource *source, size_t index)
{
    return &g_array_index(source->claims, LbClaim, index);
}

/* Copies the strings and takes the log. */
void lb_source_add(LbSource *source, LbClaim claim);
void lb_source_rename(LbSource *source, LbClaim *claim, const char *name);
/* Removes the claims that are not `wanted`, asking about each in its order. */
void lb_source_keep(LbSource *source, bool (*wanted)(const LbClaim *claim, void *data), void *data);
void lb_source_warn(LbSource *source, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Warns, and marks the run incomplete. */
void lb_source_doubt(LbSource *source, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Drops the results read so far. */
void lb_source_break(LbSource *source, const char *problem);
/* Frees the claims of a file that has been stored. */
void lb_source_drop_claims(LbSource *source);
/* Leaves it as if no reader had tried it. */
void lb_source_forget(LbSource *source);
bool lb_source_is_broken(const LbSource *source);
/* How many claims are its own: a filtered run lists the tests of other shards as EXCLUDED. */
size_t lb_source_selected(const LbSource *source);
size_t lb_source_failed(const LbSource *source);
/* No reader took it. It is stored for its name, and for any `unread` or `problem`. */
bool lb_source_is_passed_over(const LbSource *source);
/* How many tests a log counts without naming them. */
int64_t lb_source_unnamed(const LbSource *source);
/* True for a broken result file too. */
bool lb_source_is_results(const LbSource *source);

int lb_compare_claim_positions(const void *a, const void *b);
/* By name. Claims of one name keep their order. */
void lb_source_sort(LbSource *source);
