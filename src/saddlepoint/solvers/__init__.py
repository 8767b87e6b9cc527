"""Float proposals and exact finishing. Every answer goes through `proof` before it leaves."""
