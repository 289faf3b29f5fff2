creator_add_module(Audio PRIVATE Creator::Presentation SEES core)
creator_link_system_library(creator_audio openal AL/alext.h)
creator_link_system_library(creator_audio sndfile sndfile.h)
target_compile_definitions(creator_audio PRIVATE AL_ALEXT_PROTOTYPES)
