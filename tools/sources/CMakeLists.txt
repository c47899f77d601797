hexarena_module(source_options USES cli commands terminal)
