hexarena_test(interface hexarena_interface EXCEPT new_format)
# A program of its own, since it has its own registry of formats.
hexarena_test(new-format IN new_format hexarena_interface)
