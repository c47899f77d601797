# Each file NAME_test.py is the test python.NAME.
if(HEXARENA_PYTHON)
    file(GLOB files CONFIGURE_DEPENDS *_test.py)
    foreach(file IN LISTS files)
        string(REGEX REPLACE ".*/(.*)_test.py" "python.\\1" name ${file})
        add_test(NAME ${name} COMMAND Python::Interpreter -B -m pytest -q -rs -p no:cacheprovider
                 -W error ${file})
        set_tests_properties(${name} PROPERTIES TIMEOUT 300
                             ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
    endforeach()
endif()
