creator_add_test(animation_assets LINK Creator::Assets LABEL native)
