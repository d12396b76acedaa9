// The Sugar protocol's published files have the CIDs and the validity that are listed with them.
#include "support/os/file.h"
#include "tests/support/harness.h"
#include "verify/witness/bundle.h"
#include "verify/witness/memento.h"

typedef void RowCheck(const char *path, Text expected);

static void for_rows(const char *prefix, RowCheck *check) {
  Text rest = contents_of(data_path("sugar/SOURCES.tsv"));
  size_t count = 0;
  for (Text row, name, origin; text_split(&rest, '\n', &row);) {
    if (!text_starts_with(row, prefix) || !text_split(&row, '\t', &name) ||
        !text_split(&row, '\t', &origin))
      continue;
    check(data_path(text_format(test_arena(), "sugar/%.*s", TEXT_ARGS(name)).data), row);
    count++;
  }
  assert_true(count > 0);
}

static void check_record(const char *path, Text expected) {
  const Run run = LAWBOOK("cid", "--record", path);
  assert_status(run, 0);
  assert_int_equal(
      text_contains(expected, text_copy(test_arena(), text_trim(text_of(run.out))).data),
      !text_contains(expected, "INVALID"));
}

TEST(records_hash_as_canonical_json) {
  for_rows("tdp/", check_record);
  for_rows("proofir/", check_record);
}

static void check_memento(const char *path, Text expected) {
  Cid cid;
  const char *fault = NULL;
  const Exhibit *memento = memento_read(test_arena(), contents_of(path), &cid, &fault);
  assert_int_equal(memento != NULL, text_starts_with(expected, "valid"));
  if (memento)
    assert_true(text_contains(expected, cid_text(test_arena(), &cid).data));
  if (text_starts_with(expected, "older flat form"))
    assert_contains(fault, "flat");
}

TEST(mementos_have_their_signatures_and_cids) {
  for_rows("mementos/", check_memento);
}

static void check_bundle(const char *path, Text expected) {
  Volumes volumes = {};
  const char *fault = bundle_split(test_arena(), contents_of(path), &volumes);
  const bool is_valid = !fault && bundle_read(test_arena(), volumes.items[0], &fault);
  assert_int_equal(is_valid, text_starts_with(expected, "valid") ||
                                 text_contains(expected, "all else verifies"));
}

TEST(bundles_are_valid_as_listed) {
  for_rows("proof/", check_bundle);
}
