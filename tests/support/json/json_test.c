// Reading and writing JSON.
#include "tests/support/harness.h"

TEST(values_survive_a_round_trip) {
  const char *const texts[] = {"null",       "true",
                               "-0.10e+400", "\"a\\n\\u0000◇\"",
                               "[]",         "{\"b\":[1,{\"a\":false}],\"a\":9223372036854775808}"};
  for (size_t i = 0; i < COUNT_OF(texts); i++) {
    Buffer out = {.arena = test_arena()};
    json_write(&out, parse_json(texts[i]));
    assert_string_equal(buffer_text(&out).data, texts[i]);
  }
}

TEST(malformed_text_is_refused) {
  const char *const texts[] = {
      "",    "nul",  "truex",   "01",   "1.",  "[1,]",     "1,2",
      "1 2", "1][2", "{\"a\"}", "[[1]", "\"a", "\"\xff\"", "{\"a\":1,\"a\":2}"};
  for (size_t i = 0; i < COUNT_OF(texts); i++) {
    Diagnostics *diagnostics = test_diagnostics();
    if (json_read(test_arena(), text_of(texts[i]), diagnostics))
      fail_msg("accepted: %s", texts[i]);
    assert_non_null(diagnostics_error(diagnostics));
  }
}

static const Json *read_nested(size_t depth) {
  Buffer text = {.arena = test_arena()};
  buffer_add_repeated(&text, '[', depth);
  buffer_add_repeated(&text, ']', depth);
  return json_read(test_arena(), buffer_text(&text), test_diagnostics());
}

TEST(nesting_ends_at_the_limit) {
  assert_non_null(read_nested(1000));
  assert_null(read_nested(1001));
}
