/* Headings and lines, written as text or Markdown. Whatever is passed in stays text. */
#pragma once

#include "core/base/json.h"
#include "core/base/strings.h"
#include "core/base/text.h"
#include "core/expr/expr.h"

typedef enum { LB_AS_TEXT, LB_AS_JSON, LB_AS_CSV, LB_AS_MARKDOWN, LB_AS_GITHUB } LbOutputFormat;
typedef enum { LB_PLAIN, LB_GOOD, LB_BAD, LB_CAUTION, LB_FAINT, LB_STRONG } LbTone;

typedef struct {
    LbOutputFormat format;
    bool colour;
    bool all; /* leave nothing out for brevity */
    GString *text;
    struct LbTable *table; /* the one that is open, or NULL */
    FILE *out;             /* where a long table may go before the rest is done, or NULL */
    bool for_ci_log;       /* see lb_text_without_ci_commands */
} LbDocument;

LbDocument *lb_document_new(LbOutputFormat format, bool colour, bool all);
/* Writes the text to `out`, all but its last line unless `is_done`. A failure shows in ferror. */
void lb_document_flush(LbDocument *document, bool is_done);
/* Frees the document. */
GString *lb_document_finish(LbDocument *document);

/* `most`, or 0 for no limit if the document is to have everything. */
size_t lb_document_limit(const LbDocument *document, size_t most);
/* How many of `count` things to show. */
size_t lb_document_shown(const LbDocument *document, size_t count, size_t most);

void lb_heading(LbDocument *document, LbTone tone, const char *format, ...) G_GNUC_PRINTF(3, 4);
void lb_paragraph(LbDocument *document, LbTone tone, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* A line of a list, `depth` levels in. `label` may be NULL; it alone takes the tone if it is given.
 */
void lb_item(LbDocument *document, int depth, LbTone tone, const char *label, const char *format,
             ...) G_GNUC_PRINTF(5, 6);
/* An item "LABEL: NAME REST", in which NAME leads to `url`. All but `name` may be NULL. */
void lb_linked_item(LbDocument *document, int depth, const char *label, const char *name,
                    const char *url, const char *rest);
/* An item for each string, up to `most`, then a count of the rest. */
void lb_lines(LbDocument *document, int depth, LbTone tone, const LbStrings *lines, size_t most);

/* The same under a heading, which takes the tone; nothing if there are no lines. */
void lb_headed_lines(LbDocument *document, LbTone tone, const LbStrings *lines, size_t most,
                     const char *format, ...) G_GNUC_PRINTF(5, 6);
/* "and 3 more"; nothing for 0. */
void lb_more_item(LbDocument *document, int depth, size_t count);
/* An item that quotes a program: code in Markdown, where that can hold it. */
void lb_code_item(LbDocument *document, LbTone tone, const char *text);
/* Lines to be copied as they are. */
void lb_verbatim(LbDocument *document, const char *text);

/* The same for what a test printed. Markdown gets no raw tag from it, wherever that is pasted. */
void lb_quoted(LbDocument *document, const char *text);

/* true, false or null. */
json_t *lb_truth_json(LbTruth truth);
/* A value as people read it; "–" for null. */
char *lb_value_text(const json_t *value);

/* Part of a line. */
void lb_document_append(LbDocument *document, LbTone tone, const char *text);
/* An empty line, unless there is one already. */
void lb_document_separate(LbDocument *document);
