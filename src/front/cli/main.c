// The lawbook program.
#include "front/cli/cli.h"

int main(int argc, const char **argv) {
  return cli_main(argc, argv, NULL);
}
