# Built into the tool and the unit tests.
engine_sources =
