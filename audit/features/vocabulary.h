/* Which feature names exist: those of the lanes, the lit configs and the litboard config. */
#pragma once

#include "audit/fleet/window.h"

typedef enum {
    LB_NAME_KNOWN,
    LB_NAME_SENTINEL,
    LB_NAME_MISSPELT, /* a known name, but for case, order, separators or one letter */
    LB_NAME_UNDEFINED,
} LbNameKind;

typedef struct LbVocabulary LbVocabulary;

/* `devices` are further ones, beside the window's. */
LbVocabulary *lb_vocabulary_new(const LbWindow *window, const GPtrArray *devices);
void lb_vocabulary_free(LbVocabulary *vocabulary);

/* `suggestion`, if given, is set to a borrowed name or NULL. */
LbNameKind lb_vocabulary_judge(LbVocabulary *vocabulary, const char *name, const char **suggestion);
/* The same, but a pattern counts as known and leaves `suggestion` alone. */
LbNameKind lb_vocabulary_judge_atom(LbVocabulary *vocabulary, const LbExpr *atom,
                                    const char **suggestion);
/* Whether a name that it does not know is surely undefined, and not computed somewhere unseen. */
bool lb_vocabulary_is_whole(const LbVocabulary *vocabulary);
/* Whether an undefined name, which a lane's whole list lacks too, is one slip from a known one. */
bool lb_vocabulary_suspects_slip(LbVocabulary *vocabulary, const char *name);
/* Whether it has any source besides the conventions. */
bool lb_vocabulary_is_informed(const LbVocabulary *vocabulary);
/* Whether one device has been seen with both. */
bool lb_vocabulary_seen_together(const LbVocabulary *vocabulary, const char *a, const char *b);
