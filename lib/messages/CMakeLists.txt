hexarena_module(messages USES core text)
