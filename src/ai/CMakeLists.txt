find_package(pugixml REQUIRED)

creator_add_module(Ai PRIVATE Creator::Animation pugixml::pugixml)
creator_inline_across_files(creator_ai)
