"""Payoff tables as people save them.

Reading has three steps. A layout cuts the text into a `Sheet` of cells; `frame` finds the title, the
labels and the payoff cells in it; `payoffs` turns those cells into numbers.
"""
