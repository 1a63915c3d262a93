/* What one file claims about a run. Every reader fills this record, and the store keeps it. */
#pragma once

#include "core/base/strings.h"
#include "core/model/revision.h"
#include "core/model/status.h"

typedef enum {
    LB_FORMAT_UNKNOWN,
    LB_FORMAT_FEATURES,
    LB_FORMAT_SYCL_LS,
    LB_FORMAT_CLINFO,
    LB_FORMAT_VULKANINFO,
    LB_FORMAT_GLXINFO,
    LB_FORMAT_ROCMINFO,
    LB_FORMAT_NVIDIA_SMI,
    /* Result formats, from the least trusted to the most. */
    LB_FORMAT_LIT_XUNIT,
    LB_FORMAT_PIGLIT_JUNIT,
    LB_FORMAT_CATCH2_LOG,
    LB_FORMAT_TAP,
    LB_FORMAT_GTEST_LOG,
    LB_FORMAT_JUNIT,
    LB_FORMAT_CATCH2_XML,
    LB_FORMAT_CTEST,
    LB_FORMAT_CTEST_LOG,
    LB_FORMAT_RESULTDB,
    LB_FORMAT_LIT_LOG,
    LB_FORMAT_CTRF,
    LB_FORMAT_DEQP_LOG,
    LB_FORMAT_DEQP_QPA,
    LB_FORMAT_DEQP_FAILURES,
    LB_FORMAT_DEQP_RUNNER,
    LB_FORMAT_PIGLIT,
    LB_FORMAT_OPENCL_CTS,
    LB_FORMAT_GTEST_JSON,
    LB_FORMAT_LIT_JSON,
    LB_FORMAT_END,
} LbFormat;

const char *lb_format_name(LbFormat format);
LbFormat lb_format_parse(const char *name);

/* Its names have lost their dots; see lb_name_mangle. */
static inline bool lb_format_mangles(LbFormat format)
{
    return format == LB_FORMAT_LIT_XUNIT || format == LB_FORMAT_PIGLIT_JUNIT;
}

typedef struct {
    char digest[33];
    GBytes *packed;
} LbLog;

LbLog *lb_log_new(const char *text);
void lb_log_free(LbLog *log);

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
    char digest[33];
    json_t *facts;
    GArray *claims;
    GStringChunk *names, *strings; /* the claims' names, and their other texts */
    GPtrArray *warnings;
} LbSource;

/* The keys of `facts` that hold devices, the most telling first. Ends with NULL. */
extern const char *const lb_device_facts[];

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
/* Sorts the claims and sets the digest, which depends on what the file says and not on
 * how it was saved. */
void lb_source_seal(LbSource *source);
/* Sets its origin, and seals it. */
void lb_source_locate(LbSource *source, bool from_folder);

/* A run as it arrives: where it belongs, and its files. */
typedef struct {
    char *branch, *build, *lane;
    int64_t date;
    bool dated; /* the date was given, not taken from the clock */
    char *mode, *device, *url;
    bool partial;
    bool has_folder; /* a folder is named after its lane */
    bool of_device;  /* it is one of several devices in a file */
    GPtrArray *revisions;
    GPtrArray *sources;
    /* Set by the store: the run's id, 0 if it was refused, and how many files were no repeats. */
    int64_t run;
    size_t new_files;
    LbStrings *notes, *warnings; /* what was replaced, made up for, or kept against --replace */
} LbArrival;

LbArrival *lb_arrival_new(const char *branch, const char *build, const char *lane);
void lb_arrival_free(LbArrival *arrival);
bool lb_arrival_has_results(const LbArrival *arrival);
