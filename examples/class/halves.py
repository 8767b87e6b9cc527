def searcher(low, high):
    return (low + high) // 2
