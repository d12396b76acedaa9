// Holds answers back until the book has committed them, so that what was printed survives a crash.
#pragma once

#include "engine/world/session.h"

typedef struct Outbox Outbox;

Outbox *outbox_open(Call *call);
// Prints the text, after all that was posted before it, once the ticket is committed. If the write
// fails, so does the call, and nothing more is printed. One thread posts at a time.
void outbox_post(Outbox *outbox, Ticket ticket, Text text);
// Waits until all is printed.
void outbox_close(Outbox *outbox);
