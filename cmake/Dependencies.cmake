# The libraries that Lawbook stands on. tools/packages.txt names their Debian packages.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(CORE REQUIRED IMPORTED_TARGET
                  libsodium simdjson libcbor yaml-0.1 libutf8proc libxxhash popt)
pkg_check_modules(ENGINE REQUIRED IMPORTED_TARGET
                  sqlite3 libpcre2-8 libcmark libpng libzstd gmp liburiparser)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(CADICAL_LIBRARY cadical REQUIRED)

# Loaded on first use, so only their headers are needed here.
pkg_check_modules(LOADED REQUIRED libcurl libmicrohttpd)

pkg_check_modules(BLAKE3 QUIET IMPORTED_TARGET libblake3)
if(BLAKE3_FOUND)
  add_library(blake3 INTERFACE)
  target_link_libraries(blake3 INTERFACE PkgConfig::BLAKE3)
else()
  # Debian 12 ships the official C sources only inside the Rust crate's package.
  file(GLOB crates /usr/share/cargo/registry/blake3-*/c)
  find_path(BLAKE3_SOURCES blake3.c PATHS ${crates} NO_DEFAULT_PATH REQUIRED)
  set(sources blake3.c blake3_dispatch.c blake3_portable.c)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    foreach(extension sse2 sse41 avx2 avx512)
      list(APPEND sources blake3_${extension}_x86-64_unix.S)
    endforeach()
  elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    list(APPEND sources blake3_neon.c)
  endif()
  list(TRANSFORM sources PREPEND ${BLAKE3_SOURCES}/)
  add_library(blake3 STATIC ${sources})
  target_include_directories(blake3 SYSTEM PUBLIC ${BLAKE3_SOURCES})
endif()

# Loading a shared library costs about 0.1 ms, which is much of a small check. So the program takes
# the archives that are installed, unless a packager prefers shared libraries.
foreach(name ${CORE_LIBRARIES} ${ENGINE_LIBRARIES} csv z)
  if(LAWBOOK_QUICK_START AND NOT name STREQUAL m)
    find_library(${name}_ARCHIVE lib${name}.a)
  endif()
  list(APPEND PROGRAM_LIBRARIES $<IF:$<BOOL:${${name}_ARCHIVE}>,${${name}_ARCHIVE},-l${name}>)
endforeach()

add_library(dependencies INTERFACE)
target_include_directories(dependencies INTERFACE ${PROJECT_SOURCE_DIR}/src
                           ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/generated)
target_include_directories(dependencies SYSTEM INTERFACE ${LOADED_INCLUDE_DIRS})
target_link_libraries(dependencies INTERFACE PkgConfig::CORE PkgConfig::ENGINE blake3
                      ${CADICAL_LIBRARY} ${CSV_LIBRARY} Threads::Threads ${CMAKE_DL_LIBS} m)
