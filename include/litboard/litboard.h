/* The public interface of litboard: open a board, ingest results, ask questions, write reports.
 *
 * Arguments are borrowed. A function that can fail returns false or NULL and sets `error`.
 * A board belongs to one thread at a time. The library never prints and never exits. */
#ifndef LITBOARD_H
#define LITBOARD_H

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

G_BEGIN_DECLS

#define LB_API __attribute__((visibility("default")))

LB_API const char *lb_version(void);

#define LB_ERROR lb_error_quark()
LB_API GQuark lb_error_quark(void);

typedef enum {
    LB_ERROR_FAILED,
    /* Some files were refused, each with a notice, and the rest were stored. */
    LB_ERROR_SOME_REFUSED,
    /* There is nothing at all to read. */
    LB_ERROR_NO_RESULTS,
} LbError;

/* The command line's options by their long names, without the dashes: "lane", "fail-on".
 * Wherever a function takes options, NULL means none. A name that no command knows makes that
 * function fail before it does anything. Other commands' options are passed over, so one set can
 * serve several calls. */
typedef struct LbOptions LbOptions;
LB_API LbOptions *lb_options_new(void);
/* Repeat a name to give it several values. A switch takes NULL. */
LB_API void lb_options_add(LbOptions *options, const char *name, const char *value);
LB_API void lb_options_free(LbOptions *options);

typedef enum {
    LB_ACCESS_READ,
    LB_ACCESS_WRITE,
    LB_ACCESS_MEMORY, /* touches no database file */
} LbAccess;

typedef enum {
    LB_NOTICE_PROGRESS,
    LB_NOTICE_NOTE,
    LB_NOTICE_WARNING,
    LB_NOTICE_ERROR,
} LbNotice;
typedef void (*LbListener)(LbNotice level, const char *text, void *data);

/* A database with its config. Reads the options "db" and "config". */
typedef struct LbBoard LbBoard;
LB_API LbBoard *lb_board_open(LbAccess access, const LbOptions *options, GError **error);
LB_API void lb_board_listen(LbBoard *board, LbListener listener, void *data);
LB_API void lb_board_close(LbBoard *board);

/* `paths` ends with NULL. */
LB_API bool lb_board_ingest(LbBoard *board, const char *const *paths, const LbOptions *options,
                            GError **error);

/* `question` is matrix, audit, why, lint, disables, diff, triage, whatif, ready, runs or prune. On
 * a board in memory, triage reads its base from the database of the option "db". why takes its
 * subject as the option "name", and lint its folder as "tests". */
typedef struct LbAnswer LbAnswer;
LB_API LbAnswer *lb_board_ask(LbBoard *board, const char *question, const LbOptions *options,
                              GError **error);

/* `product` is report, trend or export. Only export accepts the path "-", for standard output. */
LB_API bool lb_board_write(LbBoard *board, const char *product, const char *path,
                           const LbOptions *options, GError **error);

/* The values are the command line's exit statuses. */
typedef enum {
    LB_OUTCOME_FINE = 0,
    LB_OUTCOME_BLOCKED = 1,
    LB_OUTCOME_INSUFFICIENT_EVIDENCE = 3,
} LbOutcome;
LB_API LbOutcome lb_answer_outcome(const LbAnswer *answer);

/* Reads the options "format", "all" and "color". */
LB_API bool lb_answer_write(const LbAnswer *answer, const LbOptions *options, FILE *out,
                            GError **error);

/* The findings of an audit or lint answer. `key` names a text field of a finding's JSON, such as
 * "severity" or "message". The text belongs to the answer; NULL when there is no such field. */
LB_API size_t lb_answer_finding_count(const LbAnswer *answer);
LB_API const char *lb_answer_finding_text(const LbAnswer *answer, size_t index, const char *key);
LB_API void lb_answer_free(LbAnswer *answer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbOptions, lb_options_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbBoard, lb_board_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbAnswer, lb_answer_free)

G_END_DECLS

#endif
