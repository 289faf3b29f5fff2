creator_add_benchmark(assets LINK Creator::Assets)
