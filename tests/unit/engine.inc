unit_programs += tests/unit/test_blocks
unit_programs += tests/unit/test_call_stats
unit_programs += tests/unit/test_flow
unit_programs += tests/unit/test_image
unit_programs += tests/unit/test_ordered
unit_programs += tests/unit/test_static_link
unit_programs += tests/unit/test_stopwatch
unit_programs += tests/unit/test_wakeup
