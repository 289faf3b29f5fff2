if(NOT TARGET Creator::Audio)
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
creator_add_test(audio SOURCES ${sources} LINK Creator::Audio Creator::Assets LABEL native)
creator_link_system_library(test_audio sndfile sndfile.h)

if(TARGET creator AND TARGET Creator::Scripting)
    creator_add_test(audio_scripts SOURCES scripts/scripted_sound_test.cpp)
    creator_link_system_library(test_audio_scripts sndfile sndfile.h)
    add_dependencies(test_audio_scripts creator)
endif()
