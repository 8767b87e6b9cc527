"""Coverage-guided fuzzing of the parsers: `make fuzz`, or `python -m fuzz PARSER SECONDS`."""
