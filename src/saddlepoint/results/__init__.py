"""What all forms of game return: equilibria, analyses and verdicts, and the last step of a proof."""
