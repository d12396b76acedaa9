// Reading YAML.
#include "tests/support/harness.h"

#include "support/json/yaml.h"

TEST(documents_become_the_json_that_they_mean) {
  static const char *const cases[][2] = {
      {"", "[null]"},
      {"a: 1\r\nb: [x, '2', ~, True, no]\r\n", "[{\"a\":1,\"b\":[\"x\",\"2\",null,true,\"no\"]}]"},
      {"[+007, 1., -.5e3, 0x1F, 0o17, 1.2.3, 1e, !!str 5]",
       "[[7,1,-0.5e3,31,15,\"1.2.3\",\"1e\",\"5\"]]"},
      {"---\n1\n---\n200: ok\n---\n", "[1,{\"200\":\"ok\"}]"},
      {"a: &x {p: 1, q: 2}\nb: {<<: *x, q: 3}",
       "[{\"a\":{\"p\":1,\"q\":2},\"b\":{\"q\":3,\"p\":1}}]"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    const Json *documents = yaml_read(test_arena(), text_of(cases[i][0]), test_diagnostics());
    assert_non_null(documents);
    Buffer out = {.arena = test_arena()};
    json_write(&out, documents);
    assert_string_equal(buffer_text(&out).data, cases[i][1]);
  }
}

TEST(what_json_cannot_hold_is_refused) {
  static const char *const cases[] = {"a: 1\na: 2", "[1",    ".inf",    "? [a]\n: 1", "!Ref x",
                                      "&a [*a]",    "<<: 1", "a: \x01", "!!int x"};
  for (size_t i = 0; i < COUNT_OF(cases); i++)
    if (yaml_read(test_arena(), text_of(cases[i]), test_diagnostics()))
      fail_msg("accepted: %s", cases[i]);
}

TEST(aliases_that_double_and_double_are_refused) {
  Buffer text = {.arena = test_arena()};
  buffer_add_string(&text, "- &a0 laugh\n");
  for (int i = 1; i < 60; i++)
    buffer_printf(&text, "- &a%d [*a%d, *a%d]\n", i, i - 1, i - 1);
  Diagnostics *diagnostics = test_diagnostics();
  assert_null(yaml_read(test_arena(), buffer_text(&text), diagnostics));
  assert_string_equal(diagnostics_error(diagnostics)->code, "limit");
}

TEST(offsets_count_bytes) {
  const Text text = TEXT("é: ◇\r\nb: here");
  const Json *documents = yaml_read(test_arena(), text, test_diagnostics());
  assert_int_equal(json_get(json_at(documents, 0), "b")->offset, text_find(text, "here"));
}
