/* A log as its runners wrote it. */
#pragma once

#include "ingest/io/stream.h"

/* Visible `text` with LF line ends, and without colour, timestamps or a build tool's prefix. */
LbStream *lb_stream_clean_log(LbStream *text);
