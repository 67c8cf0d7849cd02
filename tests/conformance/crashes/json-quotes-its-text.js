// The report of bad JSON quotes the JSON, not the program.
JSON.parse('{\n  "a": bad\n}');
