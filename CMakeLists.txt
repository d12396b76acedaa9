cmake_minimum_required(VERSION 4.4)
project(lawbook VERSION 0.1.0 LANGUAGES C CXX ASM
        DESCRIPTION "Finds or checks the evidence for a claim, signs what holds, and keeps it")

if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Lawbook needs GCC 16, and ${CMAKE_C_COMPILER} is ${CMAKE_C_COMPILER_VERSION}")
endif()

option(LAWBOOK_STRICT "Treat warnings in the source as errors" OFF)
option(LAWBOOK_FUZZ "Build the libFuzzer harnesses (needs Clang)" OFF)
option(LAWBOOK_QUICK_START "Link the program against static libraries where they are installed" ON)
option(LAWBOOK_TESTS "Build the tests" ON)
set(LAWBOOK_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=")

include(cmake/Flags.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Generated.cmake)
add_subdirectory(src)
include(cmake/Install.cmake)

if(LAWBOOK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
include(cmake/Fuzz.cmake)
