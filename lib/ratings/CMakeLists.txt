hexarena_module(stats IN stats LAYER 1 USES core PRIVATE Boost::headers Eigen3::Eigen Threads::Threads)
hexarena_module(lists IN lists LAYER 4 USES source PRIVATE range-v3::range-v3)
