hexarena_module(process USES os PRIVATE OpenSSL::Crypto)
