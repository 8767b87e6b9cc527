def searcher(low, high):
    return low + (high - low) // 3
