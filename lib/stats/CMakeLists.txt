hexarena_module(stats PUBLIC hexarena::core PRIVATE Eigen3::Eigen)
