/* Results in a format that litboard does not read, and whether the files that it did read tell of
 * the same run. A console log beside its own JUnit XML hides nothing; any other may. */
#pragma once

#include "core/model/status.h"

/* What a file shows of one runner's results. */
typedef struct {
    const char *format;                /* NULL if only its shape says that these are results */
    GHashTable *names, *failures;      /* sets of names, from lb_unread_note */
    int64_t counted, counted_failures; /* by summaries that name nothing */
    char *stopped_at;                  /* the last test of a run that has no end, or "" */
    bool may_rename; /* readable files may tell of its passing tests under other names */
} LbUnread;

LbUnread lb_unread_new(const char *format);
void lb_unread_clear(LbUnread *unread);
void lb_unread_note(LbUnread *unread, const char *name, bool failed);
int64_t lb_unread_tests(const LbUnread *unread);
bool lb_unread_shows_trouble(const LbUnread *unread);
/* Adds it to a source's facts. Of many names, only a sample is kept. */
void lb_unread_keep(const LbUnread *unread, json_t *facts);
bool lb_facts_have_unread(const json_t *facts);
/* Whether a file that was passed over could leave its run incomplete. */
bool lb_facts_raise_doubt(const json_t *facts);
/* The first known format among a source's unread results, or NULL. */
const char *lb_unread_format(const json_t *facts);

/* What a run's readable files say of the tests that its unread ones name. Expect every source's
 * facts, then add every result, then ask. */
typedef struct LbReadResults LbReadResults;

LbReadResults *lb_read_results_new(void);
void lb_read_results_free(LbReadResults *read);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbReadResults, lb_read_results_free)

void lb_read_results_expect(LbReadResults *read, const json_t *facts);
void lb_read_results_add(LbReadResults *read, const char *name, LbStatus status);
/* What the source with these facts holds beyond them, or NULL. */
char *lb_read_results_lack(const LbReadResults *read, const json_t *facts);
