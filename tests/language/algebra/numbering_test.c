// Law numbers against the published lists.
#include "tests/support/harness.h"

#include "language/algebra/notation.h"
#include "language/algebra/numbering.h"

static void assert_enumerates(int order, const char *list) {
  Text rest = contents_of(data_path(list)), line;
  const Laws laws = laws_up_to_order(test_arena(), order);
  size_t count = 0;
  for (; text_split(&rest, '\n', &line); count++) {
    assert_true(count < laws.count);
    const Claim published = parse_claim(text_format(test_arena(), "=> %.*s", TEXT_ARGS(line)).data);
    assert_true(term_equal(published.goals->conclusion.left, laws.items[count].conclusion.left));
    assert_true(term_equal(published.goals->conclusion.right, laws.items[count].conclusion.right));
  }
  assert_int_equal(count, laws.count);
}

TEST(enumeration_reproduces_order_4) {
  assert_enumerates(4, "equations/laws-order4.txt");
}

TEST(enumeration_reproduces_order_5) {
  assert_enumerates(5, "equations/laws-order5.txt.gz");
}

TEST(a_law_and_its_swapped_form_give_back_the_number) {
  const Laws laws = laws_up_to_order(test_arena(), 5);
  for (size_t i = 0; i < laws.count; i += 1 + i / 200) {
    Law law;
    assert_true(law_numbered(test_arena(), 0, (int64_t)i + 1, &law));
    assert_true(law_variant(test_arena(), &law, &laws.items[i], NULL, NULL));
    const Law swapped = law_of_equation(law.conclusion.right, law.conclusion.left);
    assert_int_equal(law_number(&magma_signature, &law), i + 1);
    assert_int_equal(law_number(&magma_signature, &swapped), i + 1);
  }
}

TEST(numbers_out_of_range_name_no_law) {
  Law law;
  assert_false(law_numbered(test_arena(), 0, 0, &law));
  assert_false(law_numbered(test_arena(), 0, INT64_MAX, &law));
  assert_int_equal(law_number(&magma_signature, parse_claim("=> x*y = x*y").goals), 0);
}
