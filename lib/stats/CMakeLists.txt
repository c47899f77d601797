hexarena_module(stats USES core PRIVATE Boost::headers Eigen3::Eigen Threads::Threads)
