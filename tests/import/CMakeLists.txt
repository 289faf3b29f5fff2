if(TARGET Creator::Import)
    creator_add_test(import LINK Creator::Import Creator::Assets LABEL native)
endif()
