"""Games with a letter in their payoffs or probabilities, solved for every value of it."""
