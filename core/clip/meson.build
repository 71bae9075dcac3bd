core_sources += files('crossing.cpp', 'cutting.cpp', 'exact_number.cpp', 'overlay.cpp', 'split.cpp', 'strip_tree.cpp')
