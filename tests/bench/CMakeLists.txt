add_executable(baseline baseline.c)
pkg_check_modules(BASELINE REQUIRED IMPORTED_TARGET libmicrohttpd sqlite3)
target_link_libraries(baseline PRIVATE PkgConfig::BASELINE Threads::Threads)

add_executable(load load.c)
target_link_libraries(load PRIVATE Threads::Threads)

add_executable(populate populate.c)
target_link_libraries(populate PRIVATE tablas_db)

add_executable(bots_bench bots_bench.c)
target_link_libraries(bots_bench PRIVATE test_fixtures)

add_custom_target(benchmarks DEPENDS tablas baseline load populate bots_bench)
