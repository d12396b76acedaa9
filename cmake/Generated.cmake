# Sources made from the tree itself: the rows of the tables, and the embedded resources.

set(GENERATED ${PROJECT_BINARY_DIR}/generated)

# Writes NAME.inc with a line ROW(<file name><suffix>) for each file that matches the patterns.
function(lawbook_table name suffix)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/src/)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${ARGN})
  set(rows "")
  foreach(file ${files})
    cmake_path(GET file STEM stem)
    string(APPEND rows "ROW(${stem}${suffix})\n")
  endforeach()
  file(CONFIGURE OUTPUT ${GENERATED}/${name}.inc CONTENT "${rows}")
endfunction()

lawbook_table(certificate_kinds "" language/certificate/*_kind.c)
lawbook_table(checkers "" verify/kernel/*_checker.c)
lawbook_table(route_families "" propose/*_routes.c)
lawbook_table(lean_writers "" engine/report/lean/*_lean.c)
lawbook_table(worlds "" engine/world/*_world.c)
lawbook_table(operations _operation engine/api/operations/*.c)

# Every file under a resources/ folder is embedded; see support/base/resource.h.
file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*)
list(FILTER resources INCLUDE REGEX "/src/.*/resources/")
set(rows "")
foreach(file ${resources})
  string(REGEX REPLACE ".*/resources/" "" name ${file})
  set(bytes "(const unsigned char[]){\n#embed \"${file}\" suffix(,)\n0}")
  string(APPEND rows "{\"${name}\", ${bytes}, sizeof ${bytes}},\n")
endforeach()
file(CONFIGURE OUTPUT ${GENERATED}/resources.inc CONTENT "${rows}")
