unit_tests += {'protocol': files('session_test.cpp', 'values_test.cpp', 'wire_test.cpp')}
