// Habits: "in this basin, try this route first". They steer once a review has accepted them.
#pragma once

#include "engine/advice/telemetry.h"

// Offers each habit that the telemetry bears out, and gives those proposals as an array.
Json habits_propose(Book *book, Arena *arena, const Schedule *schedule);

// Appends the turn of each habit for the basin among these proposals.
void habits_open(Arena *arena, const Json *proposals, const Schedule *schedule, Basin basin,
                 Turns *turns);
