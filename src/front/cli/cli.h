// The command line, made from the table of operations.
#pragma once

#include "lawbook/lawbook.h"
#include "support/base/arena.h"

#include <stdio.h>

// Runs one command, and returns its exit code. `peers` may be NULL.
int cli_main(int argc, const char **argv, const lawbook_peers *peers);

// Lists the commands whose names start with `group`, which may be empty.
void help_list(FILE *out, const char *group);
void help_operation(Arena *arena, const lawbook_operation *operation);

// Runs the request with the terminal as its sink, and lets an interrupt cancel it.
lawbook_status terminal_run(lawbook_session *session, lawbook_request *request);
