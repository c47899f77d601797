"""The C++ extension. Each group is one file of lib/python."""

# module.cpp
version: str

def tools_folder() -> str: ...
