#include "core/base/json.h"

#include "core/base/strings.h"

const char *lb_json_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

int64_t lb_json_int(const json_t *object, const char *key)
{
    double value = json_number_value(json_object_get(object, key));
    return (int64_t)CLAMP(value, -1e15, 1e15);
}

bool lb_json_flag(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

size_t lb_json_count(const json_t *object, const char *key)
{
    return json_array_size(json_object_get(object, key));
}

void lb_json_set_text(json_t *object, const char *key, const char *text)
{
    json_object_set_new(object, key, text ? json_string(text) : json_null());
}

void lb_json_set_int(json_t *object, const char *key, int64_t value)
{
    json_object_set_new(object, key, json_integer(value));
}

void lb_json_set_flag(json_t *object, const char *key, bool value)
{
    json_object_set_new(object, key, json_boolean(value));
}

void lb_json_set_printf(json_t *object, const char *key, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_object_set_new(object, key, json_vsprintf(format, arguments));
    va_end(arguments);
}

json_t *lb_json_list(json_t *object, const char *key)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_array());
    return json_object_get(object, key);
}

json_t *lb_json_child(json_t *object, const char *key)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_object());
    return json_object_get(object, key);
}

void lb_json_add_text(json_t *array, const char *text)
{
    json_array_append_new(array, json_string(text));
}

void lb_json_add_printf(json_t *array, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_array_append_new(array, json_vsprintf(format, arguments));
    va_end(arguments);
}

bool lb_json_has_text(const json_t *array, const char *text)
{
    LB_EACH_JSON (item, array)
        if (lb_same(json_string_value(item), text))
            return true;
    return false;
}

void lb_json_add_once(json_t *array, const char *text)
{
    if (!lb_json_has_text(array, text))
        lb_json_add_text(array, text);
}

typedef struct {
    int (*compare)(const json_t *, const json_t *);
} Ordering;

static int compare_items(const void *a, const void *b, void *ordering)
{
    return ((Ordering *)ordering)->compare(*(json_t *const *)a, *(json_t *const *)b);
}

void lb_json_sort(json_t *array, int (*compare)(const json_t *, const json_t *))
{
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    LB_EACH_JSON (item, array)
        g_ptr_array_add(items, json_incref(item));
    g_ptr_array_sort_with_data(items, compare_items, &(Ordering){compare});
    json_array_clear(array);
    LB_EACH (json_t, item, items)
        json_array_append_new(array, item);
}

static int compare_texts(const json_t *a, const json_t *b)
{
    return g_strcmp0(json_string_value(a), json_string_value(b));
}

void lb_json_sort_texts(json_t *array)
{
    lb_json_sort(array, compare_texts);
    json_auto_t *sorted = json_copy(array);
    json_array_clear(array);
    const json_t *previous = NULL;
    LB_EACH_JSON (item, sorted) {
        if (!json_equal(item, previous))
            json_array_append(array, item);
        previous = item;
    }
}

char *lb_json_join(const json_t *array, const char *separator, size_t most)
{
    g_autoptr(LbStrings) texts = lb_strings_new();
    LB_EACH_JSON (item, array)
        lb_strings_add(texts, json_is_string(item) ? json_string_value(item) : "");
    return lb_strings_join(texts, separator, most);
}

char *lb_json_dump(const json_t *value)
{
    return json_dumps(value, JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY);
}

void lb_json_append_string(GString *out, const char *text)
{
    static const char special[] = "\"\\\n<\1\2\3\4\5\6\a\b\t\v\f\r\16\17\20\21\22\23\24\25\26\27\30"
                                  "\31\32\33\34\35\36\37";
    g_string_append_c(out, '"');
    for (size_t plain; text[plain = strcspn(text, special)]; text += plain + 1) {
        g_string_append_len(out, text, (gssize)plain);
        if (strchr("\"\\\n", text[plain]))
            g_string_append_c(g_string_append_c(out, '\\'),
                              text[plain] == '\n' ? 'n' : text[plain]);
        else
            g_string_append_printf(out, "\\u%04x", text[plain]);
    }
    g_string_append_c(g_string_append(out, text), '"');
}
