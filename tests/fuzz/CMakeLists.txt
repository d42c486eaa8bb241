add_executable(archive_fuzzer archive_fuzzer.c archive_mutator.c)
add_executable(request_fuzzer request_fuzzer.c request_server.c)
target_link_libraries(archive_fuzzer PRIVATE tablas_engine -fsanitize=fuzzer)
target_link_libraries(request_fuzzer PRIVATE tablas_api -fsanitize=fuzzer)
