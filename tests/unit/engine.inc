unit_programs += tests/unit/test_answers
unit_programs += tests/unit/test_blocks
unit_programs += tests/unit/test_call_stats
unit_programs += tests/unit/test_code_cache
unit_programs += tests/unit/test_flow
unit_programs += tests/unit/test_host_code
unit_programs += tests/unit/test_image
unit_programs += tests/unit/test_ordered
unit_programs += tests/unit/test_startup
unit_programs += tests/unit/test_static_link
unit_programs += tests/unit/test_stopwatch
unit_programs += tests/unit/test_wakeup

# The same properties on a CPU whose calls push nothing, as arm64's do not.
unit_programs += tests/unit/test_flow_without_push
tests_unit_test_flow_without_push_SOURCES = tests/unit/test_flow.c $(engine_sources)
tests_unit_test_flow_without_push_CPPFLAGS = $(AM_CPPFLAGS) -DLP_CALL_PUSH=0
