// A document for people. The result says that it is a derived view.
#pragma once

#include "language/aisp/tree.h"

typedef enum {
  RENDER_ENGLISH,
  RENDER_MARKDOWN,
  RENDER_HTML,
} RenderStyle;

Text aisp_render(Arena *arena, const AispDocument *document, RenderStyle style);
