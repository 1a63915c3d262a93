#include "core/base/options.h"

#include "core/base/date.h"
#include "core/base/option_names.h"
#include "core/base/strings.h"

struct LbOptions {
    GHashTable *values;
};

LbOptions *lb_options_new(void)
{
    LbOptions *options = g_new0(LbOptions, 1);
    options->values = lb_table_new((GDestroyNotify)g_ptr_array_unref);
    return options;
}

void lb_options_add(LbOptions *options, const char *name, const char *value)
{
    lb_strings_add(lb_array_named(options->values, name, g_free), value ? value : "");
}

void lb_options_free(LbOptions *options)
{
    if (options)
        g_hash_table_unref(options->values);
    g_free(options);
}

bool lb_options_check(const LbOptions *options, GError **error)
{
    g_autoptr(GPtrArray) names = options ? lb_sorted_keys(options->values) : NULL;
    LB_EACH (const char, name, names)
        if (!lb_option_name_check(name, error))
            return false;
    return true;
}

const GPtrArray *lb_options_all(const LbOptions *options, const char *name)
{
    return options ? g_hash_table_lookup(options->values, name) : NULL;
}

bool lb_options_has(const LbOptions *options, const char *name)
{
    return lb_options_all(options, name) != NULL;
}

const char *lb_options_get(const LbOptions *options, const char *name)
{
    const GPtrArray *values = lb_options_all(options, name);
    return values ? values->pdata[values->len - 1] : NULL;
}

bool lb_options_number(const LbOptions *options, const char *name, int64_t *value, GError **error)
{
    const char *text = lb_options_get(options, name);
    if (text && !g_ascii_string_to_signed(text, 10, 1, G_MAXINT, value, NULL))
        return lb_fail(error, "--%s takes a whole number from 1, not '%s'", name, text);
    return true;
}

bool lb_options_duration(const LbOptions *options, const char *name, int64_t *value, GError **error)
{
    const char *text = lb_options_get(options, name);
    if (text && !lb_duration_parse(text, value))
        return lb_fail(error, "--%s takes a duration such as 12h, 90d or 8w, not '%s'", name, text);
    return true;
}

bool lb_options_choice(const LbOptions *options, const char *name, const char *choices, int *value,
                       GError **error)
{
    const char *text = lb_options_get(options, name);
    if (!text)
        return true;
    g_auto(GStrv) words = g_strsplit(choices, "|", -1);
    for (int i = 0; words[i]; i++) {
        if (g_ascii_strcasecmp(words[i], text) == 0) {
            *value = i;
            return true;
        }
    }
    return lb_fail(error, "--%s takes %s, not '%s'", name, choices, text);
}

const char *lb_options_branch(const LbOptions *options)
{
    const char *branch = lb_options_get(options, "branch");
    return branch ? branch : "main";
}
