#!/usr/bin/env python3
"""Decides one implication through the library: ./decide.py 'x*y = x' 'x*x = x'"""
import ctypes
import json
import sys

handle, text = ctypes.c_void_p, ctypes.c_char_p
library = ctypes.CDLL("liblawbook.so.0")


def function(name, result, *parameters):
    return ctypes.CFUNCTYPE(result, *parameters)(("lawbook_" + name, library))


def decide(*laws):
    """The answer to whether the other laws imply the last."""
    session = function("open", handle, handle)(None)
    request = function("request_new", handle, text)(b"decide")
    try:
        for law in laws:
            function("request_argument", None, handle, text)(request, law.encode())
        function("request_option", None, handle, text, text)(request, b"json", None)
        function("run", ctypes.c_int, handle, handle, handle)(session, request, None)
        if error := function("request_error", text, handle)(request):
            raise ValueError(error.decode())
        return json.loads(function("request_output", text, handle, handle)(request, None))
    finally:
        function("request_free", None, handle)(request)
        function("close", None, handle)(session)


if __name__ == "__main__":
    answer = decide(*sys.argv[1:])
    print(answer["verdict"], answer["boundary"])
