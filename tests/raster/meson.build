unit_tests += {'raster': files('corpus_test.cpp', 'damage_test.cpp', 'flood_test.cpp', 'known_shapes_test.cpp', 'random_shapes_test.cpp', 'shader_test.cpp', 'stamps_test.cpp', 'store_test.cpp')}
