core_sources += files('crossing.cpp', 'cutting.cpp', 'exact_number.cpp', 'overlay.cpp', 'split.cpp', 'strip_tree.cpp')
core_sources += files('area_sort.cpp', 'area_sort_index.cpp', 'area_sort_weld.cpp')
