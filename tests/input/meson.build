unit_tests += {'input': files('keyboard_test.cpp', 'pointing_test.cpp')}
