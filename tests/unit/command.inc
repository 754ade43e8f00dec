unit_programs += tests/unit/list_records
unit_programs += tests/unit/test_containers
unit_programs += tests/unit/test_escape
unit_programs += tests/unit/test_inlining
unit_programs += tests/unit/test_lineup
unit_programs += tests/unit/test_round_trip
unit_programs += tests/unit/test_spelling
unit_programs += tests/unit/test_summary
