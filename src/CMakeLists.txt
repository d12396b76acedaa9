# One target for each folder of tools/layout.txt, then the library and the programs.

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_package(MPI QUIET COMPONENTS C)

file(STRINGS ${PROJECT_SOURCE_DIR}/tools/layout.txt rows REGEX "^[a-z]")
foreach(row ${rows})
  string(REGEX MATCH "^[a-z/]+" folder "${row}")
  string(REPLACE / _ target ${folder})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  if(NOT sources OR (folder STREQUAL front/mpi AND NOT MPI_FOUND))
    continue()
  endif()
  add_library(${target} OBJECT ${sources})
  target_link_libraries(${target} PRIVATE dependencies)
  target_compile_options(${target} PRIVATE ${LAWBOOK_WARNINGS})
  if(NOT folder MATCHES "^front/")
    list(APPEND library $<TARGET_OBJECTS:${target}>)
  endif()
  if(folder MATCHES "^support/|^verify/witness")
    list(APPEND core $<TARGET_OBJECTS:${target}>)
  elseif(folder MATCHES "^front/(cli|server)")
    list(APPEND command_line $<TARGET_OBJECTS:${target}>)
  endif()
endforeach()

add_library(lawbook_static STATIC ${library})
target_link_libraries(lawbook_static PUBLIC dependencies)
set_target_properties(lawbook_static PROPERTIES OUTPUT_NAME lawbook_internal LINKER_LANGUAGE CXX)

# What others link against: it exports lawbook_* alone.
add_library(lawbook_shared SHARED ${library})
target_link_libraries(lawbook_shared PRIVATE dependencies)
target_link_options(lawbook_shared PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
set_target_properties(lawbook_shared PROPERTIES OUTPUT_NAME lawbook EXPORT_NAME lawbook LINKER_LANGUAGE CXX
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_include_directories(lawbook_shared INTERFACE $<INSTALL_INTERFACE:include>
                           $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)

# The same as one object in an archive, with every other symbol made local.
set(archive ${PROJECT_BINARY_DIR}/liblawbook.a)
add_custom_command(OUTPUT ${archive} DEPENDS lawbook_static
  COMMAND ${CMAKE_LINKER} -r --force-group-allocation -o lawbook.o --whole-archive $<TARGET_FILE:lawbook_static>
          --no-whole-archive $<$<NOT:$<BOOL:${BLAKE3_FOUND}>>:$<TARGET_FILE:blake3>> ${CADICAL_LIBRARY}
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=lawbook_* lawbook.o
  COMMAND ${CMAKE_AR} rcs ${archive} lawbook.o
  VERBATIM)
add_custom_target(lawbook_archive ALL DEPENDS ${archive})

function(lawbook_program name main)
  add_executable(${name} ${main} ${ARGN})
  target_compile_options(${name} PRIVATE ${LAWBOOK_WARNINGS})
endfunction()

lawbook_program(lawbook front/cli/main.c ${command_line} ${library})
target_link_directories(lawbook PRIVATE ${CORE_LIBRARY_DIRS} ${ENGINE_LIBRARY_DIRS})
target_link_libraries(lawbook PRIVATE $<COMPILE_ONLY:dependencies> ${PROGRAM_LIBRARIES} blake3
                      ${CADICAL_LIBRARY} Threads::Threads ${CMAKE_DL_LIBS} m)

# Linked from support/ and verify/witness alone, so it cannot run a parser, a checker or a solver.
lawbook_program(lawbook-verify front/verify/main.c ${core})
target_link_libraries(lawbook-verify PRIVATE dependencies)
add_dependencies(lawbook lawbook-verify)

if(MPI_FOUND)
  target_link_libraries(front_mpi PRIVATE MPI::MPI_C)
  lawbook_program(lawbook-mpi front/mpi/main.c $<TARGET_OBJECTS:front_mpi> ${command_line})
  target_link_libraries(lawbook-mpi PRIVATE lawbook_static MPI::MPI_C)
endif()
