unit_tests += {'text': files('clock_test.cpp', 'layout_test.cpp', 'scripts_test.cpp', 'ticker_test.cpp')}
unit_test_dependencies += dependency('pangocairo', include_type: 'system')
