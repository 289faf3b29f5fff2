creator_add_test(determinism LINK Creator::Assets LABEL native)
