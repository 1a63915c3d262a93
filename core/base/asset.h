/* Files compiled into the program. cmake/embed.cmake writes the definition. */
#pragma once

/* The text of the file with that name, or NULL. */
const char *lb_asset(const char *name);
