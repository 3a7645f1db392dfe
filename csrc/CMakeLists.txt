# Use add_subdirectory or find_package, and link to mazecore::mazecore.
cmake_minimum_required(VERSION 3.16)
project(mazecore C)

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

file(GLOB sources CONFIGURE_DEPENDS */*.c)
add_library(mazecore ${sources})
add_library(mazecore::mazecore ALIAS mazecore)
set_target_properties(mazecore PROPERTIES
    C_STANDARD 11
    C_VISIBILITY_PRESET hidden
    DEFINE_SYMBOL MC_BUILDING_DLL
    POSITION_INDEPENDENT_CODE ON
    PUBLIC_HEADER mazecore.h)
target_include_directories(mazecore PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
    $<INSTALL_INTERFACE:include>)
if(NOT WIN32 AND NOT EMSCRIPTEN)
    target_compile_options(mazecore PRIVATE -pthread)
    target_link_libraries(mazecore PRIVATE -pthread)
endif()

install(TARGETS mazecore EXPORT mazecore PUBLIC_HEADER DESTINATION include)
install(EXPORT mazecore NAMESPACE mazecore:: FILE mazecoreConfig.cmake DESTINATION lib/cmake/mazecore)
