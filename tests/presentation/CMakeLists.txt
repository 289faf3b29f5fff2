creator_add_test(presentation LINK Creator::Scene LABEL native)
