creator_add_test(ai LINK Creator::Assets LABEL native)
