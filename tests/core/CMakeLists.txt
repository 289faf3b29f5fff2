creator_add_test(core LINK Creator::Core LABEL native)
