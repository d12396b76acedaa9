// Infinite magmas whose operation is linear on each of finitely many pieces. A law holds in one if
// it holds on a finite grid of assignments.
#pragma once

#include "language/certificate/model/interpretation.h"
#include "support/base/budget.h"

enum {
  MOST_WALK_CLASSES = 32,
  LONGEST_STEP = 8,
  LARGEST_COEFFICIENT = 64,
};

// On the natural numbers, x ◇ y = x + steps[class of x][class of y]. A number below `patch` is a
// class of its own, and the others fall into `period` classes by their remainders.
typedef struct {
  bool mirrored; // the formula gives y ◇ x
  uint32_t patch;
  uint32_t period;
  int8_t steps[MOST_WALK_CLASSES][MOST_WALK_CLASSES];
} Walk;

static inline uint32_t walk_class(const Walk *walk, int64_t number) {
  return (uint32_t)(number < walk->patch ? number
                                         : walk->patch + (number - walk->patch) % walk->period);
}

// Within the limits, and no step leads below zero.
bool walk_is_sound(const Walk *walk);
uint32_t walk_longest_step(const Walk *walk);
// From here on, no term of the equation leads a number into the patch.
int64_t walk_horizon(const Walk *walk, const Law *equation);

// On the integers, x ◇ y = left·x + right·⌊y / divisor⌋.
typedef struct {
  bool mirrored;
  int32_t left;
  int32_t right;
  int32_t divisor; // from 1
} Floor;

// Each borrows its model, which must be within the limits.
Interpretation walk_interpretation(const Walk *walk);
Interpretation floor_interpretation(const Floor *floor);

// Each looks for an assignment that breaks an equation, and leaves it in `values`. False if there
// is none, or if the budget ended, which it does when the numbers grow too large.
bool walk_breaks(const Walk *walk, const Law *equation, Budget *budget, int64_t *values);
bool floor_breaks(const Floor *floor, const Law *equation, Budget *budget, int64_t *values);
