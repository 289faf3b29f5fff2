creator_add_library(Scene PUBLIC Creator::Core SEES core)
creator_inline_across_files(creator_scene)
