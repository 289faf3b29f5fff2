if(TARGET Creator::Ui)
    creator_add_benchmark(ui LINK Creator::Ui Creator::Assets)
endif()
