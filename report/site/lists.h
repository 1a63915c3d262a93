/* Lists that a page only counts or cuts short. list.html shows each in whole. */
#pragma once

#include "report/site/content.h"
#include "report/site/packed_scripts.h"

/* How one kind of item is shown. */
typedef struct {
    const char *key;     /* of the items in a page's view */
    const char *noun;    /* for a row of the whole list */
    const char *columns; /* comma-separated; the one called Test has links */
    /* Calls lb_list_cell for each column of one or more rows. */
    void (*add_cells)(GString *cells, const void *item);
    json_t *(*view)(const LbSite *site, const void *item); /* NULL if no page shows the items */
} LbListForm;

/* Of tests' names, as test-list.html shows them. */
extern const LbListForm lb_test_list;

LbLists *lb_lists_new(void);
void lb_lists_free(LbLists *lists);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbLists, lb_lists_free)

/* `text` may be NULL. */
void lb_list_cell(GString *cells, const char *text);
/* For items that are strings. */
void lb_list_text_cell(GString *cells, const void *text);
json_t *lb_list_text_view(const LbSite *site, const void *text);

/* Keeps the list, and returns its address, which lasts for as long as the list stays the same. */
char *lb_list_href(const LbSite *site, const LbListForm *form, const char *title,
                   const GPtrArray *items);
/* Sets the form's key to the first `most` items, KEY_more to how many are left out, and KEY_href
 * to the address of them all, or to null if none is left out. */
void lb_view_set_list(const LbSite *site, json_t *view, const LbListForm *form, const char *title,
                      const GPtrArray *items, size_t most);

/* Packed scripts of the lists, once every page has its view. Call it before freeing them. */
LbPacker *lb_list_scripts(LbLists *lists);
/* {id: the number of its script}. */
const json_t *lb_list_index(const LbLists *lists);
