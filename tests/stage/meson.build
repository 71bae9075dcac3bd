unit_tests += {'stage': files('sameness_test.cpp')}
