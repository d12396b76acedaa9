// The iterated principal vectors, against direct solutions.
#include "engine/advice/spectral.h"

#include <math.h>

#include "support/base/random.h"
#include "tests/support/harness.h"

static void assert_close(double a, double b) {
  if (!(fabs(a - b) < 1e-6))
    fail_msg("%.9f is not %.9f", a, b);
}

TEST(two_states_agree_with_the_quadratic_formula) {
  Random random = {1};
  for (int i = 0; i < 100; i++) {
    const double a = -2 * random_unit(&random), b = 0.1 + random_unit(&random),
                 c = 0.1 + random_unit(&random), d = -2 * random_unit(&random);
    const double eigenvalue = (a + d + sqrt((a - d) * (a - d) + 4 * b * c)) / 2;
    const Spectrum spectrum = spectrum_of(test_arena(), (double[]){a, b, c, d}, 2);
    assert_close(spectrum.eigenvalue, eigenvalue);
    assert_close(spectrum.h[0], b / (b + eigenvalue - a));
    assert_close(spectrum.q[0], c / (c + eigenvalue - a));
  }
}

// With equal killing, a cycle of rates r has π* uniform, and q proportional to 1/r.
TEST(a_periodic_chain_converges) {
  const Spectrum spectrum =
      spectrum_of(test_arena(), (double[]){-1.5, 1, 0, 0, -2.5, 2, 4, 0, -4.5}, 3);
  assert_close(spectrum.eigenvalue, -0.5);
  for (size_t i = 0; i < 3; i++) {
    assert_close(spectrum.h[i], 1.0 / 3);
    assert_close(spectrum.q[i], (double[]){4, 2, 1}[i] / 7);
    assert_close(spectrum_tilt(test_arena(), spectrum, 3, 1)[i], spectrum.q[i]);
  }
}

// A triangular generator has its diagonal as eigenvalues.
TEST(a_reducible_chain_puts_all_its_share_on_the_class_that_survives) {
  const Spectrum spectrum = spectrum_of(test_arena(), (double[]){-2, 1, 0, 0, -1, 1, 0, 0, -3}, 3);
  assert_close(spectrum.eigenvalue, -1);
  for (size_t i = 0; i < 3; i++) {
    assert_close(spectrum.h[i], (double[]){0.5, 0.5, 0}[i]);
    assert_close(spectrum.q[i], (double[]){0, 2, 1}[i] / 3);
    assert_close(spectrum_tilt(test_arena(), spectrum, 3, 2)[i], i == 1);
  }
}
