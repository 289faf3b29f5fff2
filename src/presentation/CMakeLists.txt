creator_add_module(Presentation PRIVATE Creator::Animation)
