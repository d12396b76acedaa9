// The OpenAPI document of the server.
#pragma once

#include "support/base/buffer.h"

void openapi_write(Buffer *out);
