// The `main` of every test program: runs the tests that TEST declared, in the order of the file.
#include "tests/support/harness.h"

static VEC(struct CMUnitTest) tests;

void test_declare(const char *name, CMUnitTestFunction run) {
  vec_push(test_arena(), &tests, (struct CMUnitTest){.name = name, .test_func = run});
}

// An argument picks the tests whose names match it, with * and ? as wildcards.
int main(int argc, char **argv) {
  if (argc > 1)
    cmocka_set_test_filter(argv[1]);
  return _cmocka_run_group_tests(argv[0], tests.items, tests.count, NULL, NULL);
}
