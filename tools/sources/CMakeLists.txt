hexarena_module(source_options LAYER 5 USES cli commands terminal)
