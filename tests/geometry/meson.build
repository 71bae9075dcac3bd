unit_tests += {'geometry': files('geometry_test.cpp', 'path_test.cpp', 'stroke_test.cpp')}
unit_test_dependencies += dependency('cairo', include_type: 'system')
