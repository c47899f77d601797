hexarena_module(serve USES report status PRIVATE $<BUILD_INTERFACE:httplib::httplib>)
