core_sources += files('damage.cpp')
