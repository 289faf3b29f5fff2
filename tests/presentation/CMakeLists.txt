creator_add_test(presentation LINK Creator::Presentation LABEL native)
