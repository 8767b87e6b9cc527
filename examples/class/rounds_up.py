def searcher(low, high):
    return (low + high + 1) // 2
