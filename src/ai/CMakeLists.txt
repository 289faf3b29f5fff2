creator_add_library(Ai PUBLIC Creator::Scene PRIVATE Creator::Animation)
