unit_tests += {'color': files('css_color_test.cpp', 'png_test.cpp')}
