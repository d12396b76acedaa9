// Arithmetic in a linear model.
#include "language/certificate/model/linear.h"

uint32_t linear_size(const LinearModel *model) {
  if (model->modulus < 2 || model->modulus > LARGEST_MODULUS || model->dimension < 1 ||
      model->dimension > LARGEST_DIMENSION)
    return 0;
  uint64_t size = 1;
  for (uint32_t i = 0; i < model->dimension && size <= LARGEST_LINEAR_SIZE; i++)
    size *= model->modulus;
  return size <= LARGEST_LINEAR_SIZE ? (uint32_t)size : 0;
}

static bool apply(const void *context, uint32_t symbol, uint32_t arity, const int64_t *arguments,
                  int64_t *value) {
  const LinearModel *model = context;
  const AffineMap *map = &model->maps[symbol];
  const uint32_t modulus = model->modulus, dimension = model->dimension;
  uint64_t sums[LARGEST_DIMENSION];
  for (uint32_t row = 0; row < dimension; row++)
    sums[row] = map->constant[row];
  for (uint32_t i = 0; i < arity; i++) {
    const uint16_t *matrix = map->matrices + i * dimension * dimension;
    uint32_t column = 0;
    for (uint32_t rest = (uint32_t)arguments[i]; rest; rest /= modulus, column++)
      for (uint32_t row = 0; row < dimension; row++)
        sums[row] += matrix[row * dimension + column] * (rest % modulus);
  }
  *value = 0;
  for (uint32_t row = dimension; row-- > 0;)
    *value = *value * modulus + (int64_t)(sums[row] % modulus);
  return true;
}

Interpretation linear_interpretation(const LinearModel *model) {
  return (Interpretation){model, apply};
}

// Each side is an affine map of the variables, and so is fixed by its values at zero and at the
// unit vectors.
bool linear_breaks(const LinearModel *model, const Law *equation, Budget *budget, int64_t *values) {
  const Interpretation meaning = linear_interpretation(model);
  const uint64_t ticks = law_size(equation) * model->dimension / 2 + 1;
  memset(values, 0, equation->variable_count * sizeof *values);
  for (uint32_t variable = 0; variable < equation->variable_count; variable++) {
    values[variable] = 1;
    for (uint32_t axis = 0; axis < model->dimension; axis++, values[variable] *= model->modulus) {
      if (!budget_spend(budget, ticks))
        return false;
      if (law_fails_at(&meaning, equation, values))
        return true;
    }
    values[variable] = 0;
  }
  return law_fails_at(&meaning, equation, values);
}
