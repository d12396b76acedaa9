// The other ranks of an Open MPI job, as a request's peers.
#pragma once

#include "lawbook/lawbook.h"

lawbook_peers ranks_join(void);
// After a failure the others may still be waiting for this rank, so the whole job is ended.
void ranks_leave(const lawbook_peers *peers, bool has_failed);
