#include "ingest/results/xml_dialect.h"

/* libxml2 gives five pointers for each attribute: name, prefix, URI, value and the value's end. */
static const unsigned char **find_attribute(const LbElement *element, const char *name)
{
    for (size_t i = 0; i < (size_t)element->attribute_count; i++)
        if (lb_same((const char *)element->attributes[i * 5], name))
            return &element->attributes[i * 5];
    return NULL;
}

bool lb_element_has(const LbElement *element, const char *attribute)
{
    return find_attribute(element, attribute) != NULL;
}

bool lb_element_says(const LbElement *element, const char *attribute, const char *value)
{
    const unsigned char **found = find_attribute(element, attribute);
    return found && (size_t)(found[4] - found[3]) == strlen(value) &&
           g_ascii_strncasecmp((const char *)found[3], value, strlen(value)) == 0;
}

char *lb_element_get(const LbElement *element, const char *attribute)
{
    const unsigned char **found = find_attribute(element, attribute);
    if (!found)
        return NULL;
    g_autofree char *value = g_strndup((const char *)found[3], (size_t)(found[4] - found[3]));
    /* With entities off, libxml2 leaves each ampersand as "&#38;". */
    return strchr(value, '&') ? lb_text_replace(value, "&#38;", "&") : g_steal_pointer(&value);
}
