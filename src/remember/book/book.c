// Opening a book, and its pool of readers.
#include "remember/book/inside.h"

#include <endian.h>

Book *book_open(const char *folder, Keyring *keyring) {
  Book *book = heap_allocate(1, sizeof *book);
  *book = (Book){folder, keyring, scribe_new(folder), .lock = PTHREAD_MUTEX_INITIALIZER};
  return book;
}

void book_close(Book *book) {
  VEC_EACH (reader, book->idle_readers)
    store_close(*reader);
  vec_free(&book->idle_readers);
  scribe_free(book->scribe);
  free(book);
}

const char *book_folder(const Book *book) {
  return book->folder;
}

Keyring *book_keyring(const Book *book) {
  return book->keyring;
}

Store *reader_take(Book *book) {
  if (!book->folder)
    return NULL;
  pthread_mutex_lock(&book->lock);
  Store *reader = book->idle_readers.count ? vec_pop(&book->idle_readers) : NULL;
  pthread_mutex_unlock(&book->lock);
  return reader ? reader : store_open(book->folder, STORE_READS);
}

bool reader_return(Book *book, Store *reader, Diagnostics *diagnostics) {
  if (store_fault(reader)) {
    if (!diagnostics_error(diagnostics))
      diagnose_error(diagnostics, "book", NO_SPAN, "cannot read the book: %s", store_fault(reader));
    store_close(reader);
    return false;
  }
  pthread_mutex_lock(&book->lock);
  vec_push(NULL, &book->idle_readers, reader);
  pthread_mutex_unlock(&book->lock);
  return true;
}

int64_t cid_name(const Cid *cid) {
  uint64_t first;
  memcpy(&first, cid->bytes, sizeof first);
  return (int64_t)(be64toh(first) >> 1);
}

bool book_is_settled(Book *book, Ticket ticket) {
  return !ticket || scribe_is_settled(book->scribe, ticket);
}

bool book_wait(Book *book, Ticket ticket, Diagnostics *diagnostics) {
  return !ticket || scribe_wait(book->scribe, ticket, diagnostics);
}

bool book_flush(Book *book, Diagnostics *diagnostics) {
  return scribe_flush(book->scribe, diagnostics);
}
