// Decides one implication through the library.
//
//   cc decide.c $(pkg-config --cflags --libs lawbook) -o decide
//   ./decide 'x*y = x' 'x*x = x'
#include <lawbook/lawbook.h>
#include <stdio.h>

int main(int argc, char **argv) {
  lawbook_session *session = lawbook_open(NULL);
  lawbook_request *request = lawbook_request_new("decide");
  for (int i = 1; i < argc; i++)
    lawbook_request_argument(request, argv[i]);
  lawbook_request_option(request, "json", NULL);

  const lawbook_status status = lawbook_run(session, request, NULL);
  if (lawbook_request_error(request))
    fprintf(stderr, "%s\n", lawbook_request_error(request));
  fputs(lawbook_request_output(request, NULL), stdout);

  lawbook_request_free(request);
  lawbook_close(session);
  return (int)status;
}
