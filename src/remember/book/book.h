// The book keeps evidence, so that nobody pays for an answer twice.
//
// Many threads may use one Book, and several processes one folder. No file is touched before it is
// needed, and none is made before the first write. Failures are `book` errors.
#pragma once

#include "verify/boundary/evidence.h"

typedef struct Book Book;
typedef VEC(Cid) Cids;

// A NULL folder gives a book that is empty and keeps nothing. Both must outlive the book.
Book *book_open(const char *folder, Keyring *keyring);
// Commits what is still queued.
void book_close(Book *book);
const char *book_folder(const Book *book); // or NULL
Keyring *book_keyring(const Book *book);

// Writing. One thread commits writes in groups, in the order of their tickets: within 50 ms, and
// at once if someone waits. Reads see only what is committed.

typedef uint64_t Ticket; // 0 is a write that needed nothing done

// Signs the evidence, and queues it as an accepted entry. It borrows nothing afterwards, and waits
// only if the disk is far behind. An entry that the book has already keeps its status, unless that
// is short of accepted.
Ticket book_add(Book *book, const Evidence *evidence);
// The same as a candidate, which answers nothing until a review accepts it.
Ticket book_offer(Book *book, const Evidence *evidence);
// Adds what was derived from other entries, named by the CIDs of their evidence records. It is
// reopened when one of them stops being accepted.
Ticket book_add_derived(Book *book, const Evidence *evidence, Cids sources);

// Whether book_wait would return at once.
bool book_is_settled(Book *book, Ticket ticket);
// True once that write would survive a crash.
bool book_wait(Book *book, Ticket ticket, Diagnostics *diagnostics);
// Waits for every write so far. False if any has failed since the last flush.
bool book_flush(Book *book, Diagnostics *diagnostics);

// Recalling. Only accepted entries answer, each through the boundary. An entry that fails there is
// passed over with a warning. NULL is a miss, or a failure to read if it comes with an error.

// A certificate that settles a goal with this key, else one that names an obstruction to it.
// `*goal` is that goal's place. Confirm the match with claim_variant.
const Evidence *book_recall(Book *book, Arena *arena, ClaimKey key, size_t *goal,
                            Diagnostics *diagnostics);
// A witness of the body-claim with this CID. `trust` is NULL for the keyring's.
const Evidence *book_recall_claim(Book *book, Arena *arena, const Cid *claim, const Trust *trust,
                                  Diagnostics *diagnostics);
// A witness, claim, evidence record or artifact, by its CID. It is content, and no evidence.
const Exhibit *book_exhibit(Book *book, Arena *arena, const Cid *cid, Diagnostics *diagnostics);

// Changes whenever an entry's status does, after which anything derived from entries is stale.
// Adding accepted entries leaves it alone.
uint64_t book_revision(Book *book, Diagnostics *diagnostics);
