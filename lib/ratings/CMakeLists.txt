hexarena_module(stats IN stats LAYER 1 USES core PRIVATE Boost::headers Eigen3::Eigen)
hexarena_module(lists IN lists LAYER 2 USES json record rules stats table PRIVATE range-v3::range-v3)
