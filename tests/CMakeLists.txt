# Each tests/**/NAME_test.c is a cmocka program, and a CTest test named after its path.

pkg_check_modules(TESTING REQUIRED IMPORTED_TARGET cmocka zlib)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
list(FILTER support EXCLUDE REGEX "_test\\.c$")
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC lawbook_static PkgConfig::TESTING)
target_compile_definitions(test_support PUBLIC LAWBOOK_BUILD_FOLDER="${PROJECT_BINARY_DIR}"
                           LAWBOOK_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

file(GLOB_RECURSE tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.c)
foreach(test ${tests})
  string(REGEX REPLACE "\\.c$" "" name ${test})
  string(REPLACE / _ name ${name})
  add_executable(${name} ${test})
  target_link_libraries(${name} PRIVATE test_support)
  add_dependencies(${name} lawbook)
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endforeach()

# Each tests/front/NAME.test.mjs runs under Node, with the packages of tests/front/package.json.
file(GLOB scripts CONFIGURE_DEPENDS front/*.test.mjs)
foreach(script ${scripts})
  cmake_path(GET script STEM name)
  add_test(NAME front_${name}_test COMMAND node --test ${script} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(front_${name}_test PROPERTIES TIMEOUT 300 ENVIRONMENT LAWBOOK=$<TARGET_FILE:lawbook>)
endforeach()

# A sanitized library cannot be loaded by a plain program.
if(NOT LAWBOOK_SANITIZE)
  add_test(NAME install_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${PROJECT_BINARY_DIR}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()

# Known here, so that the linter has its compile command.
add_executable(example_decide EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/library/decide.c)
target_link_libraries(example_decide PRIVATE lawbook_shared)

# A forked child inherits the records of threads that it does not have, which is no leak.
get_property(all DIRECTORY PROPERTY TESTS)
set_property(TEST ${all} APPEND PROPERTY ENVIRONMENT
             "TSAN_OPTIONS=report_thread_leaks=0 suppressions=${CMAKE_CURRENT_SOURCE_DIR}/tsan.supp")
