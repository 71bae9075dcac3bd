unit_tests += {'time': files('time_test.cpp')}
