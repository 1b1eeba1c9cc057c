"""The sizes of terminal at which a screen is laid out anew."""

NARROWEST, SHORTEST = 80, 24
WIDE, VAST = 110, 156
TALL, TOWERING = 32, 46
