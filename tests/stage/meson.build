unit_tests += {'stage': files('depth_test.cpp', 'group_test.cpp', 'random_scene.cpp', 'sameness_test.cpp')}
