// What tests share: cmocka, an arena, a scratch folder, the outside data, and the real program.
// Tests run from the project's root. All that these functions return lasts until the tests end.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "language/algebra/law.h"
#include "support/json/json.h"

// Declares a test, whose name states a behaviour: `TEST(a_proof_is_checked) { ... }`.
#define TEST(name)                                                                                 \
  static void name(void **state);                                                                  \
  [[gnu::constructor]] static void declare_##name(void) {                                          \
    test_declare(#name, name);                                                                     \
  }                                                                                                \
  static void name(void **)
void test_declare(const char *name, CMUnitTestFunction run);

Arena *test_arena(void);
Diagnostics *test_diagnostics(void); // a new, empty list

// A path in a folder that is removed when the tests end.
const char *scratch_path(const char *name);
const char *scratch_file(const char *name, const char *contents); // writes it, and its folders
// The path of a file of the outside data ($LAWBOOK_DATA). Skips the test where it is absent.
const char *data_path(const char *name);
// A file's bytes, decompressed if it is gzipped, and followed by a NUL.
Text contents_of(const char *path);
const Json *parse_json(const char *text);
// An array with the value of each line.
const Json *parse_json_lines(const char *text);

// A claim from `HYPOTHESIS; HYPOTHESIS => GOAL; GOAL`.
Claim parse_claim(const char *text);

typedef struct {
  int status; // the exit code, or 128 plus the signal
  const char *out;
  const char *err;
} Run;

// Runs a program with `input` as its standard input. $LAWBOOK_HOME is scratch_path("book").
Run run_program(const char *input, const char *const *arguments);

extern const char lawbook_program[];
#define LAWBOOK_WITH_INPUT(input, ...)                                                             \
  run_program(input, (const char *[]){lawbook_program, __VA_ARGS__, NULL})
#define LAWBOOK(...) LAWBOOK_WITH_INPUT("", __VA_ARGS__)

void assert_contains_at(const char *text, const char *part, const char *file, int line);
#define assert_contains(text, part) assert_contains_at(text, part, __FILE__, __LINE__)
// Checks the exit code, and shows the output if it differs.
void assert_status_at(Run run, int status, const char *file, int line);
#define assert_status(run, status) assert_status_at(run, status, __FILE__, __LINE__)
// Checks a string field of a JSON object.
#define assert_field(object, key, value)                                                           \
  assert_string_equal(text_copy(test_arena(), json_as_text(json_get(object, key))).data, value)
