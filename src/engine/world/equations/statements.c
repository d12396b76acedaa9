// Telling the formats of problem files apart, and cutting each into statements.
#include "engine/world/equations/statements.h"

#include "engine/world/equations/columns.h"
#include "engine/world/equations/theories.h"
#include "language/algebra/numbering.h"
#include "support/base/limits.h"
#include "support/base/utf8.h"

#include <sys/stat.h>

typedef struct {
  const char *name;
  LineReader *lines; // NULL once they are all read
  Text held;         // a line that was looked at and not taken
  bool is_holding;
  size_t line;
  size_t statement_count;
  Columns columns; // if it is a table

  const Json *array;     // if it is one
  Statement item;        // the array's text, from the last item that was taken
  TheoryProblems theory; // if it is a theory file
} Source;

struct Statements {
  Call *call;
  Arena arena;
  bool are_files;
  size_t next_argument;
  Source source;
  size_t bytes_taken;
  size_t bytes_in_all;
};

static bool is_file(const Call *call, const char *argument) {
  int64_t number;
  if (law_number_read(text_of(argument), &number))
    return false;
  return call_has_file(call, argument) ||
         (!strchr(argument, '=') && strpbrk(argument, "./") && !strpbrk(argument, "*("));
}

Statements *statements_open(Call *call) {
  size_t files = 0, bytes = 0;
  VEC_EACH (argument, call->arguments) {
    struct stat status;
    files += is_file(call, *argument);
    if (!call->confined && stat(*argument, &status) == 0)
      bytes += (size_t)status.st_size;
  }
  if (files && files < call->arguments.count) {
    call_fail(call, "give either laws or files of problems, not both");
    return NULL;
  }
  Statements *statements = heap_allocate(1, sizeof *statements);
  *statements = (Statements){call, .are_files = files > 0, .bytes_in_all = bytes};
  return statements;
}

void statements_close(Statements *statements) {
  lines_close(statements->source.lines);
  arena_free(&statements->arena);
  free(statements);
}

bool statements_are_files(const Statements *statements) {
  return statements->are_files;
}

double statements_progress(const Statements *statements) {
  return statements->bytes_in_all
             ? MIN(1, (double)statements->bytes_taken / (double)statements->bytes_in_all)
             : -1;
}

Statement statement_of_arguments(Arena *arena, const char *const *arguments, size_t count) {
  Buffer line = {.arena = arena};
  for (size_t i = 0; i < count; i++)
    buffer_printf(&line, "%s%s", i == 0 ? "" : i + 1 < count ? "; " : " => ", arguments[i]);
  return (Statement){STATED_AS_LINE, "", buffer_text(&line), .line = 1};
}

static bool next_line(Statements *statements, Text *line, Diagnostics *diagnostics) {
  Source *source = &statements->source;
  if (source->is_holding) {
    *line = source->held;
  } else if (source->lines && lines_next(source->lines, line, diagnostics)) {
    statements->bytes_taken += line->size + 1;
  } else {
    lines_close(source->lines);
    source->lines = NULL;
    return false;
  }
  source->is_holding = false;
  source->line++;
  // Files that were joined have a byte order mark at the start of each.
  *line = text_from(*line, text_starts_with(*line, "\uFEFF") ? strlen("\uFEFF") : 0);
  return true;
}

static void hold_line(Source *source, Text line) {
  source->held = line;
  source->is_holding = true;
  source->line--;
}

static int braces_opened(Text line) {
  int depth = 0;
  bool in_string = false;
  for (size_t i = 0; i < line.size; i++) {
    const char byte = line.data[i];
    in_string ^= byte == '"';
    if (in_string)
      i += byte == '\\';
    else
      depth += (byte == '{') - (byte == '}');
  }
  return depth;
}

// An object goes on until its braces close, or until a line starts another: then it was cut short,
// and must not take the next problem with it.
static Text gather_object(Statements *statements, Arena *arena, Text line,
                          Diagnostics *diagnostics) {
  Buffer object = {.arena = arena};
  buffer_add(&object, line);
  for (int depth = braces_opened(line); depth > 0 && object.size <= LIMIT_DOCUMENT_BYTES &&
                                        next_line(statements, &line, diagnostics);
       depth += braces_opened(line)) {
    if (text_starts_with(line, "{")) {
      hold_line(&statements->source, line);
      break;
    }
    buffer_add_byte(&object, '\n');
    buffer_add(&object, line);
  }
  return buffer_text(&object);
}

// The rest of the file, or a little more than the limit of one document.
static Text gather_document(Statements *statements, Text line, Diagnostics *diagnostics) {
  Buffer document = {};
  do {
    buffer_add(&document, line);
    buffer_add_byte(&document, '\n');
  } while (document.size <= LIMIT_DOCUMENT_BYTES && next_line(statements, &line, diagnostics));
  const Text text = text_copy(&statements->arena, buffer_text(&document));
  buffer_free(&document);
  lines_close(statements->source.lines);
  statements->source.lines = NULL;
  return text;
}

static bool next_item(Source *source, Statement *statement) {
  const Json *fields = json_at(source->array, source->statement_count);
  if (!fields)
    return false;
  Statement *item = &source->item;
  const size_t step = fields->offset - item->origin;
  for (size_t i = 0; i < step; i++) {
    const char byte = item->source.data[i];
    item->line += byte == '\n';
    item->column = byte == '\n' ? 0 : item->column + !utf8_continues(byte);
  }
  item->source = text_from(item->source, step);
  item->origin = fields->offset;
  item->fields = fields;
  *statement = *item;
  return true;
}

static bool start_array(Statements *statements, Statement *statement, Diagnostics *diagnostics) {
  Source *source = &statements->source;
  statement->source = gather_document(statements, statement->source, diagnostics);
  source->item = *statement;
  source->item.form = STATED_AS_FIELDS;
  source->array = json_read(&statements->arena, statement->source, diagnostics);
  return !source->array || next_item(source, statement);
}

// The second of several goals is "FILE:2".
static bool next_goal(const Source *source, Statement *statement) {
  const size_t next = source->statement_count;
  if (next < source->theory.count)
    *statement =
        (Statement){STATED_AS_CLAIM, source->name, .line = source->theory.count > 1 ? next + 1 : 0,
                    .theory = &source->theory.items[next]};
  return next < source->theory.count;
}

static void start_theory(Statements *statements, Statement *statement, Diagnostics *diagnostics) {
  Source *source = &statements->source;
  const TheoryDialect dialect = theory_dialect(statement->source);
  Buffer whole = {.arena = &statements->arena};
  buffer_add_repeated(&whole, '\n', statement->line - 1);
  buffer_add(&whole, gather_document(statements, statement->source, diagnostics));
  *statement = (Statement){STATED_AS_FAULT, source->name, .source = buffer_text(&whole)};
  if (whole.size > LIMIT_DOCUMENT_BYTES)
    diagnose_error(diagnostics, "limit", NO_SPAN, "the file is past the limit of 64 MiB");
  else if (utf8_accept(&statement->source, diagnostics))
    source->theory = call_read_theory(statements->call, &statements->arena, dialect, source->name,
                                      statement->source, false, diagnostics);
  next_goal(source, statement);
}

static bool is_blank(const Source *source, Text line) {
  const Text content = text_trim(without_comment(line));
  size_t at = 0;
  while (at < content.size && source->columns.separator &&
         content.data[at] == source->columns.separator)
    at++;
  return (at == content.size && !(source->statement_count == 0 && theory_dialect(line))) ||
         text_starts_with(content, "--") ||
         (source->line == 1 && text_starts_with(content, "sep=") &&
          content.size <= strlen("sep=,")); // a spreadsheet's
}

// Sets the statement's form from its first line. False if the line holds no statement.
static bool cut_statement(Statements *statements, Arena *arena, Statement *statement,
                          Diagnostics *diagnostics) {
  Source *source = &statements->source;
  const Text line = statement->source;
  const bool is_first = source->statement_count == 0 && !source->columns.separator;
  if (is_first && memchr(line.data, '\0', line.size)) {
    statement->source = gather_document(statements, line, diagnostics);
    if (utf8_accept(&statement->source, diagnostics))
      diagnose_error(diagnostics, "encoding", NO_SPAN, "this is not a text file");
  } else if (is_first && theory_dialect(line)) {
    start_theory(statements, statement, diagnostics);
  } else if (is_first && text_starts_with(text_trim(line), "[")) {
    return start_array(statements, statement, diagnostics);
  } else if (!source->columns.separator &&
             columns_read_header(&statements->arena, line, &source->columns)) {
    return false;
  } else if (source->columns.separator) {
    statement->source = text_copy(arena, line);
    if (utf8_accept(&statement->source, diagnostics))
      statement->fields = columns_read_row(arena, &source->columns, statement->source, diagnostics);
    statement->form = statement->fields ? STATED_AS_FIELDS : STATED_AS_FAULT;
  } else if (text_starts_with(text_trim(line), "{")) {
    statement->form = STATED_AS_JSON;
    statement->source = gather_object(statements, arena, line, diagnostics);
  } else {
    statement->form = STATED_AS_LINE;
    statement->source = text_copy(arena, line);
  }
  return true;
}

static bool next_in_source(Statements *statements, Arena *arena, Statement *statement,
                           Diagnostics *diagnostics) {
  Source *source = &statements->source;
  if (source->array)
    return next_item(source, statement);
  if (source->theory.count)
    return next_goal(source, statement);
  for (Text line; next_line(statements, &line, diagnostics);) {
    *statement = (Statement){STATED_AS_FAULT, source->name, line, .line = source->line};
    if (text_contains(line, "\r") && !utf8_accept(&line, diagnostics)) {
      statement->source = (Text){};
      return true;
    }
    if (!is_blank(source, line) && cut_statement(statements, arena, statement, diagnostics))
      return true;
  }
  *statement = (Statement){STATED_AS_FAULT, .file = source->name};
  return diagnostics_error(diagnostics);
}

bool statements_next(Statements *statements, Arena *arena, Statement *statement,
                     Diagnostics *diagnostics) {
  Call *call = statements->call;
  if (!statements->are_files) {
    *statement = statement_of_arguments(arena, call->arguments.items, call->arguments.count);
    return statements->next_argument++ == 0;
  }
  while (!next_in_source(statements, arena, statement, diagnostics)) {
    if (statements->next_argument == call->arguments.count)
      return false;
    const char *name = call->arguments.items[statements->next_argument++];
    statements->source = (Source){name, .lines = call_lines(call, name, diagnostics)};
  }
  statements->source.statement_count++;
  return true;
}

bool call_problem(Call *call, Problem *problem) {
  Diagnostics diagnostics = {.arena = &call->arena};
  const Statement statement =
      statement_of_arguments(&call->arena, call->arguments.items, call->arguments.count);
  return problem_read(&call->arena, &statement, text_of(call_text(call, "constants")), problem,
                      &diagnostics) ||
         call_fail_with(call, &diagnostics);
}
