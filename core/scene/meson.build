core_sources += files('attribute.cpp', 'error.cpp', 'id_index.cpp', 'node.cpp', 'scene.cpp')
core_sources += files('figures.cpp', 'stage.cpp')
