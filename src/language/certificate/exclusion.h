// A named obstruction: no countermodel is small, or linear. The goals stay open.
#pragma once

#include "language/certificate/certificate.h"

enum {
  LARGEST_EXCLUDED_SIZE = 16,
  LARGEST_EXCLUDED_MODULUS = 64
};

// Either may be 0, which says nothing.
typedef struct {
  uint32_t size;    // no algebra with this many elements or fewer is a countermodel
  uint32_t modulus; // nor is any magma x ◇ y = ax + by + c on the integers modulo this or less
} Exclusion;

extern const CertificateKind exclusion_kind;
