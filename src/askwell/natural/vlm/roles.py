"""The roles of the companions in a checkpoint such as `natural-vlm`."""

NAMER = "namer"
DYNAMIC, STATIC, FIT, SCREEN = "dynamic_discriminator", "static_discriminator", "fit_judge", "screen"
