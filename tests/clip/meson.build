unit_tests += {'clip': files('combine_test.cpp', 'split_test.cpp')}
unit_test_dependencies += geos
