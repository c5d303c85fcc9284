"""Tool and development materials that every Source game ships."""

NODRAW = "tools/toolsnodraw"
ORANGE = "dev/dev_measuregeneric01"
DARK_GREY = "dev/dev_measuregeneric01b"
PLAIN_GREY = "dev/reflectivity_30"
PLAIN_WHITE = "dev/reflectivity_90b"  # has no pattern, so it shows a tint brightly
