hexarena_module(process USES core os PRIVATE OpenSSL::Crypto)
