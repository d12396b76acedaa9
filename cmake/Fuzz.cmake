# One libFuzzer program, fuzz_NAME, for each fuzz/NAME.c.

file(GLOB harnesses CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/fuzz/*.c)
foreach(harness ${harnesses})
  cmake_path(GET harness STEM name)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${harness})
  target_link_libraries(fuzz_${name} PRIVATE lawbook_static)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()
