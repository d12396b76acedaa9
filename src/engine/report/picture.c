// A relation as a PNG, through libpng.
#include "engine/report/relation.h"

#include <png.h>

enum {
  SMALLEST_SIDE = 512,
  LARGEST_SIDE = 5000
};

// Shades 0 to SHADE_TRUE run from all false to all true.
enum {
  SHADE_TRUE = 14,
  SHADE_OPEN,
  SHADES,
  CHANNELS = 3
};

static void fill_palette(uint8_t palette[SHADES][CHANNELS]) {
  static const uint8_t refuted[] = {242, 238, 228}, proved[] = {27, 78, 128},
                       open[] = {230, 57, 30};
  for (int shade = 0; shade <= SHADE_TRUE; shade++)
    for (int i = 0; i < CHANNELS; i++)
      palette[shade][i] = (uint8_t)(refuted[i] + (proved[i] - refuted[i]) * shade / SHADE_TRUE);
  memcpy(palette[SHADE_OPEN], open, sizeof open);
}

// The shade of the square of pairs with this corner.
static uint8_t shade_of(const Relation *relation, size_t top, size_t left, size_t span) {
  const size_t bottom = MIN(top + span, relation->set->count);
  const size_t right = MIN(left + span, relation->set->count);
  size_t proved = 0;
  for (size_t row = top; row < bottom; row++)
    for (size_t column = left; column < right; column++)
      if (matrix_has(relation->implies, row, column))
        proved++;
      else if (!matrix_has(relation->refuted, row, column))
        return SHADE_OPEN;
  return proved ? (uint8_t)(proved * SHADE_TRUE / ((bottom - top) * (right - left))) : 0;
}

void relation_write_picture(Buffer *out, const Relation *relation) {
  const size_t count = relation->set->count;
  const size_t span = howmany(count, LARGEST_SIDE), zoom = howmany(SMALLEST_SIDE, count);
  const size_t side = howmany(count, span) * zoom;
  uint8_t *pixels = heap_allocate(side, side), palette[SHADES][CHANNELS];
  fill_palette(palette);
  for (size_t y = 0; y < side; y++)
    for (size_t x = 0; x < side; x++)
      pixels[y * side + x] = shade_of(relation, y / zoom * span, x / zoom * span, span);
  png_image image = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)side,
                     .height = (png_uint_32)side,
                     .format = PNG_FORMAT_RGB_COLORMAP,
                     .colormap_entries = SHADES};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  if (png_image_write_to_memory(&image, buffer_reserve(out, size), &size, false, pixels, 0,
                                palette))
    out->size += size;
  free(pixels);
}
