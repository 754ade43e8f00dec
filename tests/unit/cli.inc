unit_programs += tests/unit/test_containers
unit_programs += tests/unit/test_round_trip
unit_programs += tests/unit/test_spelling
