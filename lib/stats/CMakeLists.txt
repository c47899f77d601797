hexarena_module(stats HOT USES core PRIVATE Boost::headers Eigen3::Eigen Threads::Threads)
