unit_programs += tests/unit/test_short_names
unit_programs += tests/unit/test_source_names
unit_programs += tests/unit/test_system_code
unit_programs += tests/unit/test_secrets
