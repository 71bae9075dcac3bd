unit_tests += {'console': files('backlight_test.cpp', 'fbdev_layout_test.cpp')}
