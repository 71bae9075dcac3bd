unit_tests += {'geometry': files('geometry_test.cpp')}
