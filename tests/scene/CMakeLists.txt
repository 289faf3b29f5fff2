creator_add_test(scene LINK Creator::Scene rapidcheck LABEL native)
