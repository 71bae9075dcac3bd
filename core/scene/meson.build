core_sources += files('error.cpp', 'id_index.cpp', 'node.cpp', 'scene.cpp')
