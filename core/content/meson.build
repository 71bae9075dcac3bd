core_sources += files('plot.cpp', 'qr_code.cpp')
core_dependencies += dependency('qrcodegencpp', include_type: 'system')
