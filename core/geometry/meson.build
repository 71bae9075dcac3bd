core_sources += files('flatten.cpp', 'outline.cpp', 'overlap.cpp', 'path.cpp', 'transform.cpp')
core_sources += files('path_data.cpp', 'shape.cpp')
core_sources += files('dasher.cpp', 'stroke.cpp', 'stroker.cpp')
core_sources += files('stamps.cpp')
