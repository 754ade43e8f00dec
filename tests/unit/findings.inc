unit_programs += tests/unit/test_guest_data
unit_programs += tests/unit/test_mechanisms
unit_programs += tests/unit/test_subjects
