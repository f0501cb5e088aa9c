"""`python -m askwell`, which is what `accelerate launch -m askwell` and torchrun start."""

from askwell.cli import main

main()
