unit_tests += {'color': files('css_gradient_test.cpp', 'css_color_test.cpp', 'png_test.cpp', 'quantize_test.cpp')}
