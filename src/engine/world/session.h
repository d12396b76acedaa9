// What the requests of one session share. Neither touches a file before it is needed.
#pragma once

#include "engine/world/call.h"
#include "remember/book/book.h"

// Never NULL: under --no-book it is empty, and keeps nothing.
Book *session_book(const Session *session);
Keyring *session_keyring(const Session *session);
