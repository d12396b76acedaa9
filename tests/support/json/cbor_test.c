// Reading CBOR. Most of the encodings are those of RFC 8949, appendix A.
#include "tests/support/harness.h"

#include "support/json/cbor.h"

static const Json *read_hex(const char *hex) {
  const Json digits = json_string(hex);
  return cbor_read(test_arena(), cbor_bytes_content(test_arena(), &digits), test_diagnostics());
}

TEST(items_become_the_values_that_they_encode) {
  static const char *const cases[][2] = {
      {"1bffffffffffffffff", "18446744073709551615"},
      {"3bffffffffffffffff", "-18446744073709551616"},
      {"3903e7", "-1000"},
      {"f93c00", "1.0"},
      {"fb3ff199999999999a", "1.1"},
      {"f97e00", "\"NaN\""},
      {"83f4f5f6", "[false,true,null]"},
      {"82f7f8ff", "[\"undefined\",\"simple(255)\"]"},
      {"5f42010243030405ff", "\"0102030405\""},
      {"7f657374726561646d696e67ff", "\"streaming\""},
      {"bf61610161629f0203ffff", "{\"a\":1,\"b\":[2,3]}"},
      {"a10102", "[{\"key\":1,\"value\":2}]"},
      {"d280", "{\"tag\":18,\"value\":[]}"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    const Json *value = read_hex(cases[i][0]);
    assert_non_null(value);
    Buffer out = {.arena = test_arena()};
    json_write(&out, value);
    assert_string_equal(buffer_text(&out).data, cases[i][1]);
  }
}

TEST(malformed_items_are_refused) {
  static const char *const cases[] = {
      "",
      "18",
      "0000",
      "ff",
      "81ff",
      "bf01ff",
      "5f6161ff",
      "61ff",
      "f800",
      "1c",
      "c6",
      "a201020103",
      "9bffffffffffffffff",
      "7f",
      "5f5fff",
      "6261",
      "5bffffffffffffffff00",
      "bb8000000000000000",
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++)
    if (read_hex(cases[i]))
      fail_msg("accepted: %s", cases[i]);
}

TEST(nesting_ends_at_the_limit) {
  Buffer bytes = {.arena = test_arena()};
  buffer_add_repeated(&bytes, '\x81', 1001);
  buffer_add_byte(&bytes, 0);
  assert_null(cbor_read(test_arena(), buffer_text(&bytes), test_diagnostics()));
  assert_non_null(cbor_read(test_arena(), text_from(buffer_text(&bytes), 1), test_diagnostics()));
}
