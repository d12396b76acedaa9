// `lawbook map`: its answers, its views, and going on after a stop.
#include "support/os/file.h"
#include "tests/support/search_harness.h"

enum {
  LAWS_OF_ORDER_3 = 410
};

static void assert_matrix_is_the_truth(const char *path) {
  const Text matrix = contents_of(path);
  const char *cell = matrix.data + matrix.size - (size_t)LAWS_OF_ORDER_3 * LAWS_OF_ORDER_3;
  for (int row = 1; row <= LAWS_OF_ORDER_3; row++)
    for (int column = 1; column <= LAWS_OF_ORDER_3; column++)
      assert_int_equal(*cell++, known_to_imply(row, column) ? 1 : -1);
}

TEST(order_3_is_mapped_whole_and_then_remembered) {
  const char *matrix = scratch_path("3.npy");
  assert_status(LAWBOOK("map", "--order", "3", "--matrix", matrix), 0);
  assert_status(LAWBOOK("audit"), 0);
  assert_field(parse_json(LAWBOOK("map", "--order", "3", "--json").out), "boundary", "remembered");
  const Run law = LAWBOOK("show", "E43", "--order", "3");
  assert_contains(law.out, "E332");
  assert_field(parse_json(LAWBOOK("show", "E46", "E387", "--json").out), "verdict", "true");
  assert_matrix_is_the_truth(matrix);
}

TEST(a_users_own_laws_are_drawn) {
  const char *laws =
      scratch_file("laws.txt", "x*y = y*x\n# projections\nx*y = x\nx*x = x\nx = y\n");
  const char *picture = scratch_path("map.png");
  const Run run = LAWBOOK("map", "--laws", laws, "--dot", "-", "--picture", picture, "--no-book");
  assert_status(run, 0);
  assert_contains(run.out, "digraph");
  assert_true(text_starts_with(contents_of(picture), "\x89PNG"));
}

TEST(open_pairs_are_written_as_problems) {
  const Run open = LAWBOOK("map", "--order", "1", "--timeout", "0", "--open", "-", "--no-book");
  assert_status(open, 3);
  assert_status(LAWBOOK_WITH_INPUT(open.out, "decide", "-", "--no-book"), 0);
}

TEST(a_killed_map_leaves_a_whole_book_and_resumes) {
  const char *book = scratch_path("killed"), *matrix = scratch_path("resumed.npy");
  const char *const moments[] = {"0.02", "0.06", "0.15", "0.4"};
  for (size_t i = 0; i < COUNT_OF(moments); i++) {
    run_program("", (const char *[]){"timeout", "--foreground", "-s", "KILL", moments[i],
                                     lawbook_program, "map", "--order", "4", "--book", book, NULL});
    assert_status(LAWBOOK("audit", "--book", book), 0);
  }
  assert_status(LAWBOOK("map", "--order", "3", "--matrix", matrix, "--book", book), 0);
  assert_matrix_is_the_truth(matrix);
}

TEST(ranks_share_a_map_and_leave_one_book) {
  const char *book = scratch_path("ranks"), *matrix = scratch_path("ranks.npy");
  // Open MPI keeps some memory to the end, which is no leak of ours.
  const Run run = run_program("", (const char *[]){"mpirun",
                                                   "--allow-run-as-root",
                                                   "--oversubscribe",
                                                   "--bind-to",
                                                   "none",
                                                   "-x",
                                                   "ASAN_OPTIONS=detect_leaks=0",
                                                   "-n",
                                                   "3",
                                                   lawbook_program,
                                                   "map",
                                                   "--order",
                                                   "3",
                                                   "--jobs",
                                                   "1",
                                                   "--book",
                                                   book,
                                                   "--matrix",
                                                   matrix,
                                                   NULL});
  assert_status(run, 0);
  assert_status(LAWBOOK("audit", "--book", book), 0);
  assert_status(LAWBOOK("map", "--order", "3", "--timeout", "0", "--book", book), 0);
  assert_matrix_is_the_truth(matrix);
}
