find_package(pugixml REQUIRED)

creator_add_module(Ai PRIVATE Creator::Animation pugixml::pugixml)
