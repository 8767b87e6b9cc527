"""What all forms of game share: their operations, the last step of a proof, and the results."""
