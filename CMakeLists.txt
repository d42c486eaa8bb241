cmake_minimum_required(VERSION 3.20)
project(tablas VERSION 1.0.0 DESCRIPTION "Game server for the tables games of Alfonso X" LANGUAGES C)

option(TABLAS_TESTS "Build the unit tests and test tools, which need cmocka" OFF)
option(TABLAS_WERROR "Treat warnings as errors" OFF)
set(TABLAS_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
    # Not a Release build: assertions guard the log, so they stay on.
    add_compile_options(-O2 -g)
endif()

add_compile_definitions(_GNU_SOURCE TABLAS_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes -Wvla
    -Wno-missing-field-initializers -Wno-overlength-strings -fstack-protector-strong
    $<$<C_COMPILER_ID:GNU>:-Wno-format-truncation>)
if(TABLAS_WERROR)
    add_compile_options(-Werror)
endif()
if(TABLAS_SANITIZE)
    add_compile_options(-fsanitize=${TABLAS_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${TABLAS_SANITIZE})
endif()
include_directories(${PROJECT_SOURCE_DIR})

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
include(cmake/embed.cmake)

add_subdirectory(engine)
add_subdirectory(db)
add_subdirectory(api)
add_subdirectory(service)
add_subdirectory(packaging)
if(TABLAS_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
