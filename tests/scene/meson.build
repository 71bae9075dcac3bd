unit_tests += {'scene': files('scene_test.cpp')}
