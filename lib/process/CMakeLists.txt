hexarena_module(process HOT USES core os PRIVATE OpenSSL::Crypto)
