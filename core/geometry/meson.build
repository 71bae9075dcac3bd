core_sources += files('flatten.cpp', 'outline.cpp', 'overlap.cpp', 'path.cpp', 'transform.cpp')
core_sources += files('path_data.cpp', 'shape.cpp')
