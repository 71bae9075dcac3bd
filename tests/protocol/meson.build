unit_tests += {'protocol': files('command_test.cpp', 'describe_test.cpp', 'samples.cpp', 'session_test.cpp', 'values_test.cpp', 'wire_test.cpp')}
