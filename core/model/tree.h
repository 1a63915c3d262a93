/* What a lit test tree says, read without running any of it.
 *
 * A tree owns all that it points to. Paths start at the suite's root. A string is never NULL unless
 * its comment says so. A test's lists are NULL while they are empty, which LB_EACH allows for. */
#pragma once

#include "core/model/codeowners.h"
#include "core/model/directive.h"

/* A run-time check for a feature, in the test or in a file that it includes. */
typedef struct {
    char *feature, *file;
    int line;
} LbGuard;

void lb_guard_free(LbGuard *guard);

typedef enum {
    LB_SUSPECT_OBEYED,    /* looks switched off, and lit obeys it */
    LB_SUSPECT_IGNORED,   /* looks like a directive, and lit ignores it */
    LB_SUSPECT_ENDS,      /* happens to end in END. */
    LB_SUSPECT_UNDEFINED, /* a substitution that no config defines */
    LB_SUSPECT_PARKED,    /* RUNx: */
} LbSuspectKind;

/* A line that means less, or more, to lit than it seems to. */
typedef struct {
    LbSuspectKind kind;
    int line;
    char *word, *text;
} LbSuspect;

/* A feature that a lit.local.cfg adds or removes for the tests below it. */
typedef struct {
    char *name;
    bool certain; /* false if that is done under a condition */
    bool removed;
} LbLocalFeature;

/* What its RUN lines do with a program of its own. */
typedef enum {
    LB_PROGRAM_PERHAPS, /* they use its files in a way that may execute one */
    LB_PROGRAM_RUN,
    LB_PROGRAM_BUILT, /* and never used */
    LB_PROGRAM_NONE,
} LbProgram;

typedef struct {
    char *path;
    GPtrArray *directives;  /* LbDirective; those of its folders come first */
    GPtrArray *features;    /* LbLocalFeature */
    GPtrArray *guards;      /* LbGuard, one for each feature */
    GPtrArray *suspects;    /* LbSuspect */
    GPtrArray *includes;    /* the paths of other tests that it includes */
    GPtrArray *included_by; /* and of those that include it */
    char *runs_if;          /* without which no RUN line executes its program, or NULL */
    char *config_digest; /* of the local configs above it that are not wholly understood, or NULL */
    LbProgram program;
    char *error; /* why lit cannot parse it, or NULL */
    int error_line;
    uint32_t id;   /* for whoever joins the tree to results; never stored */
    bool no_run;   /* it has no RUN line */
    bool optional; /* a config excludes it under some condition */
    bool stray;    /* lit would not find it, though it has RUN lines */
} LbTreeTest;

/* The words in a suite's configs. No list is NULL. */
typedef struct {
    LbStrings *defined;   /* features that they add */
    LbStrings *prefixes;  /* the starts of computed ones */
    LbStrings *mentioned; /* other words in their strings */
    bool computed;        /* whether any feature's name is computed */
    int computations;     /* the statements that do so with no prefix; never stored */
} LbTreeWords;

typedef struct {
    char *from, *to;
} LbRename;

/* A commit on the first-parent line that led to the tree. */
typedef struct {
    char *hash, *author, *subject;
    LbStrings *files; /* those of the suite that it changed */
} LbCommit;

typedef enum {
    LB_GIT_UNREAD,
    LB_GIT_PARTIAL,  /* there may have been renames that git could not show */
    LB_GIT_COMPLETE, /* the tree's renames are all that there were */
} LbGitHistory;

typedef struct {
    char *key;       /* what identifies it in a build */
    char *suite;     /* its name, or NULL if the config does not spell one out */
    char *root;      /* its folder as the user would write it, for messages */
    bool configured; /* a lit config was found */
    bool whole;      /* false if only a subfolder was scanned */
    LbTreeWords vocabulary;
    LbCodeowners *codeowners; /* or NULL */
    LbGitHistory git_history;
    GPtrArray *renames; /* LbRename, newest first */
    GPtrArray *commits; /* LbCommit: the latest, newest first */
    char *git_folder;   /* its root within the repository, or NULL if that is unknown */
    GPtrArray *tests;   /* LbTreeTest in the order of adding, which is by path once stored */
    GHashTable *by_path;
} LbTree;

LbTree *lb_tree_new(const char *key, const char *root);
void lb_tree_free(LbTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbTree, lb_tree_free)
/* An empty array that frees the trees put into it. */
GPtrArray *lb_trees_new(void);

/* NULL if the tree is NULL or has no such test. */
LbTreeTest *lb_tree_find(const LbTree *tree, const char *path);
/* NULL if the tree has that path already. */
LbTreeTest *lb_tree_add_test(LbTree *tree, const char *path);
void lb_tree_add_rename(LbTree *tree, const char *from, const char *to);
LbCommit *lb_tree_add_commit(LbTree *tree, const char *hash, const char *author,
                             const char *subject);
/* Once all tests are there: drops the includes that are not tests, and fills `included_by`. */
void lb_tree_link_includes(LbTree *tree);

/* Whether it has one of the same kind and expression. */
bool lb_test_has_directive(const LbTreeTest *test, const LbDirective *wanted);
/* Takes the directive, and returns it. */
LbDirective *lb_test_add_directive(LbTreeTest *test, LbDirective *directive);
void lb_test_add_feature(LbTreeTest *test, const char *name, bool certain, bool removed);
void lb_test_add_guard(LbTreeTest *test, const char *feature, const char *file, int line);
void lb_test_add_suspect(LbTreeTest *test, LbSuspectKind kind, const char *word, int line,
                         const char *text);
void lb_test_add_include(LbTreeTest *test, const char *path);

/* `test` may be NULL. */
static inline const GPtrArray *lb_guards_of(const LbTreeTest *test)
{
    return test ? test->guards : NULL;
}
