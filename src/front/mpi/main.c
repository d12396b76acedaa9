// The lawbook-mpi program, which `lawbook map` becomes under mpirun.
#include "front/cli/cli.h"
#include "front/mpi/ranks.h"

int main(int argc, const char **argv) {
  const lawbook_peers peers = ranks_join();
  const int status = cli_main(argc, argv, &peers);
  ranks_leave(&peers, status == LAWBOOK_ERROR);
  return status;
}
