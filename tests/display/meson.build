unit_tests += {'display': files('drm_choice_test.cpp', 'swapchain_test.cpp')}
