/* A layer of a stream that keeps libxml2 from refusing what test runners write. */
#pragma once

#include "ingest/io/stream.h"

/* Writes references to characters that XML forbids, such as &#27;, as visible text. */
LbStream *lb_stream_repair_references(LbStream *text);
