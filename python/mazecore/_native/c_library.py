"""Where C programs find mazecore."""

import os

from .._core import __file__ as _LIBRARY


def get_include() -> str:
    """The folder of `mazecore.h`, for a compiler's -I.

    >>> import os
    >>> os.listdir(mazecore.get_include())
    ['mazecore.h']
    """
    return os.path.join(os.path.dirname(get_library()), "include")


def get_library() -> str:
    """The path of the compiled core, which exports the functions of `mazecore.h`.

    >>> import os
    >>> os.path.isfile(mazecore.get_library())
    True
    """
    return os.path.abspath(_LIBRARY)
