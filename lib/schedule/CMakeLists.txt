hexarena_module(schedule HOT USES hex stats PRIVATE range-v3::range-v3)
