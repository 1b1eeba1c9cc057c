"""Keeping the garbage collector's pauses out of play."""

import gc

_USUAL_THRESHOLD = 700
_FULL_COLLECTION_EVERY = 100  # of the middle generation; the usual 10 stalls one key in eight


def collect_little_and_often() -> None:
    """Undo the command line's rare, long collections, which can hold up a key by 100 ms.

    What has been loaded by now stays to the end, so it is never looked through again.
    """
    if gc.get_threshold()[0] > _USUAL_THRESHOLD:
        gc.freeze()
        gc.set_threshold(_USUAL_THRESHOLD, 10, _FULL_COLLECTION_EVERY)
