creator_add_library(Scene PUBLIC Creator::Core SEES core)
