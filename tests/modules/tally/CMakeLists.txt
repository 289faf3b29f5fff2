creator_add_module(Tally)
