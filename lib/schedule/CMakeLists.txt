hexarena_module(schedule USES hex stats PRIVATE range-v3::range-v3)
