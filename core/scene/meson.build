core_sources += files('attribute.cpp', 'error.cpp', 'id_index.cpp', 'node.cpp', 'scene.cpp')
core_sources += files('canvas_damage.cpp', 'canvas_painter.cpp', 'cast.cpp', 'cast_update.cpp', 'hit.cpp', 'marks.cpp', 'placement.cpp', 'stage.cpp')
core_sources += files('content/chart.cpp', 'content/qr.cpp')
core_sources += files('content.cpp', 'scene_merge.cpp', 'touch.cpp', 'unnamed_runs.cpp', 'weight.cpp')
