hexarena_module(os PUBLIC hexarena::core Threads::Threads PRIVATE OpenSSL::Crypto)
