/* Short forms of the jansson calls that answers are built from. */
#pragma once

#include "core/base/base.h"

/* A missing key, or a value of another type, reads as NULL, 0 or false. */
const char *lb_json_text(const json_t *object, const char *key);
int64_t lb_json_int(const json_t *object, const char *key);
bool lb_json_flag(const json_t *object, const char *key);
size_t lb_json_count(const json_t *object, const char *key);

/* NULL text is stored as null. */
void lb_json_set_text(json_t *object, const char *key, const char *text);
void lb_json_set_int(json_t *object, const char *key, int64_t value);
void lb_json_set_flag(json_t *object, const char *key, bool value);
void lb_json_set_printf(json_t *object, const char *key, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* The array or object under `key`, made if it is missing. It stays the parent's. */
json_t *lb_json_list(json_t *object, const char *key);
json_t *lb_json_child(json_t *object, const char *key);

void lb_json_add_text(json_t *array, const char *text);
void lb_json_add_printf(json_t *array, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* For short arrays: these two search. */
bool lb_json_has_text(const json_t *array, const char *text);
void lb_json_add_once(json_t *array, const char *text);

void lb_json_sort(json_t *array, int (*compare)(const json_t *, const json_t *));
/* Sorts an array of strings and drops repeats. */
void lb_json_sort_texts(json_t *array);

/* As lb_strings_join. */
char *lb_json_join(const json_t *array, const char *separator, size_t most);

/* Compact, with sorted keys, so that equal values give equal text. */
char *lb_json_dump(const json_t *value);

/* For data too large to build as JSON values first. `text` is valid UTF-8. The result may stand in
 * a <script>, since it has no "<". */
void lb_json_append_string(GString *out, const char *text);
