# Builds solve.c against a mazecore that `cmake --install` has put in place.
cmake_minimum_required(VERSION 3.16)
project(solve C)
find_package(mazecore REQUIRED)
add_executable(solve solve.c)
target_link_libraries(solve mazecore::mazecore)
