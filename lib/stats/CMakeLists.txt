hexarena_module(stats PUBLIC hexarena::core PRIVATE Boost::headers Eigen3::Eigen)
