unit_tests += {'stage': files('group_test.cpp', 'random_scene.cpp', 'sameness_test.cpp')}
