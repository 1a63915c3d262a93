/* Reading one plain file, in whichever format its content shows. */
#pragma once

#include "ingest/import.h"
#include "ingest/results/reading.h"

/* Fills the reading. A result file that cannot be read comes back broken, and one that holds no
 * results comes back in the unknown format, with any reason among its warnings. `named` says that
 * the user pointed at this very file. */
void lb_recognise(LbReading *reading, LbStream *bytes, size_t size, bool named, LbImport *import);
