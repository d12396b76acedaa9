cmake_minimum_required(VERSION 4.4)
project(decide C)

find_package(lawbook REQUIRED)
add_executable(decide decide.c)
target_link_libraries(decide PRIVATE lawbook::lawbook)
