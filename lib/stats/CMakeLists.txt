hexarena_module(stats USES core PRIVATE Eigen3::Eigen range-v3::range-v3)
