# The studio's logic, which draws nothing. Its headers are for the studio's panels alone.
creator_add_library(Editing PUBLIC Creator::Assets SEES core)
creator_link_parts(creator_editing PUBLIC scripting physics navigation audio ui)
target_include_directories(creator_editing PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)

# The studio spends its time in the libraries below it, and full optimisation would double its long build.
target_compile_options(creator_editing PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O1>)
